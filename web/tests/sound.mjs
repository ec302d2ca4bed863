// A WAV file for uploading: a tone that swells and fades as syllables do.
const RATE = 16_000;

export function wav(seconds) {
    const samples = Int16Array.from({ length: seconds * RATE }, (_, at) => {
        const time = at / RATE;
        return 12_000 * Math.sin(time * 1400) * Math.sin(time * 11) * Math.sin(time * 2.3 + 1);
    });
    const header = Buffer.from("RIFF....WAVEfmt ....................data....");
    header.writeUInt32LE(36 + samples.byteLength, 4);
    header.set(new Uint8Array(Uint32Array.of(16, 0x10001, RATE, 2 * RATE, 0x100002).buffer), 16);
    header.writeUInt32LE(samples.byteLength, 40);
    const buffer = Buffer.concat([header, Buffer.from(samples.buffer)]);
    return { name: "take.wav", mimeType: "audio/wav", buffer };
}
