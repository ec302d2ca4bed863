// Runs on the audio thread, and passes the microphone's samples to the page.
declare class AudioWorkletProcessor {
    port: MessagePort;
}
declare function registerProcessor(name: string, processor: unknown): void;

class Capture extends AudioWorkletProcessor {
    process(inputs: Float32Array[][]): boolean {
        const samples = inputs[0]?.[0];
        if (samples) {
            this.port.postMessage(samples.slice());
        }
        return true;
    }
}

registerProcessor("capture", Capture);

export {};
