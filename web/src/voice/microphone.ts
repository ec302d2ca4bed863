// Records the microphone as WAV. MediaRecorder would compress it, and calls' filters would colour it.
import worklet from "./capture.worklet?worker&url";

export type Recording = { level(): number; finish(): Blob };

const HEADER_BYTES = 44;
const SAMPLE_BYTES = 3;
const FULL_SCALE = 2 ** 23 - 1;

function encodeWav(blocks: Float32Array[], rate: number): Blob {
    const size = blocks.reduce((sum, block) => sum + block.length * SAMPLE_BYTES, 0);
    const padded = size + (size % 2);
    const bytes = new Uint8Array(HEADER_BYTES + padded);
    let at = 0;
    const put = (value: number, width: number) => {
        for (let shift = 0; shift < 8 * width; shift += 8) {
            bytes[at++] = value >> shift;
        }
    };
    const putText = (text: string) => {
        at += new TextEncoder().encodeInto(text, bytes.subarray(at)).written;
    };
    putText("RIFF");
    put(HEADER_BYTES - 8 + padded, 4);
    putText("WAVEfmt ");
    put(16, 4);
    put(1, 2); // PCM
    put(1, 2); // Mono
    put(rate, 4);
    put(rate * SAMPLE_BYTES, 4);
    put(SAMPLE_BYTES, 2);
    put(SAMPLE_BYTES * 8, 2);
    putText("data");
    put(size, 4);
    for (const block of blocks) {
        for (const sample of block) {
            put(Math.round(Math.max(-1, Math.min(1, sample)) * FULL_SCALE), SAMPLE_BYTES);
        }
    }
    return new Blob([bytes], { type: "audio/wav" });
}

export async function startRecording(): Promise<Recording> {
    if (!navigator.mediaDevices) {
        throw new Error(
            "browsers allow recording only over HTTPS or on localhost; upload a file instead",
        );
    }
    const audio = { echoCancellation: false, noiseSuppression: false, autoGainControl: false };
    const stream = await navigator.mediaDevices.getUserMedia({ audio }).catch(() => {
        throw new Error("there is no microphone, or this page may not use it");
    });
    const context = new AudioContext();
    await context.audioWorklet.addModule(worklet);
    const blocks: Float32Array[] = [];
    const capture = new AudioWorkletNode(context, "capture", {
        numberOfOutputs: 0,
        channelCount: 1,
        channelCountMode: "explicit",
    });
    capture.port.onmessage = ({ data }) => blocks.push(data);
    context.createMediaStreamSource(stream).connect(capture);
    return {
        level: () => Math.max(0, ...blocks.slice(-30).map((block) => Math.max(...block))),
        finish() {
            for (const track of stream.getTracks()) {
                track.stop();
            }
            void context.close();
            return encodeWav(blocks, context.sampleRate);
        },
    };
}
