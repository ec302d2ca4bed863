// Wilco for Node.js and browsers: the C runtime, compiled to WebAssembly.
import { Memory, WilcoError } from "./memory.js";
import { Language, Pack } from "./packs.js";
import { World } from "./world.js";

/** @typedef {import("./outputs.js").Output} Output */
/** @typedef {import("./outputs.js").Choice} Choice */
/** @typedef {import("./outputs.js").Value} Value */
/** @typedef {import("./world.js").Languages & import("./world.js").Settings} WorldOptions */

export { Language, Pack, WilcoError, World };

/** @returns {Promise<BufferSource>} */
async function readModule() {
    const url = new URL("../dist/wilco.wasm", import.meta.url);
    if (url.protocol === "file:") {
        const files = "node:fs/promises"; // In a variable, so that bundlers leave it alone.
        return (await import(/* @vite-ignore */ /* webpackIgnore: true */ files)).readFile(url);
    }
    const response = await fetch(url);
    if (!response.ok) {
        throw new Error(`${url} could not be fetched: ${response.status}`);
    }
    return response.arrayBuffer();
}

/** Starts the runtime. @param {BufferSource} [wasm] The bytes of wilco.wasm, if the game loads them itself. */
export async function loadWilco(wasm) {
    const { instance } = await WebAssembly.instantiate(wasm ?? (await readModule()), {
        game: {
            /** @type {(context: number, world: number, ...question: [number, number, number, number]) => void} */
            answer: (context, _, ...question) => memory.answerers.get(context)?.(...question),
        },
        // The C library's formatting refers to streams, which the runtime never uses.
        wasi_snapshot_preview1: new Proxy({}, { get: () => () => 0 }),
    });
    const memory = new Memory(instance.exports);
    memory.c._initialize();
    return {
        version: memory.string(memory.c.wilco_version()),
        /** @param {ArrayBuffer | Uint8Array} bytes Of NAME.pack. They are copied. */
        openPack: (bytes) => new Pack(memory, "pack", bytes),
        /** @param {ArrayBuffer | Uint8Array} bytes Of NAME.text or NAME.LANGUAGE.text. */
        openLanguage: (bytes) => new Language(memory, bytes),
        /** @param {Pack} pack @param {WorldOptions} [options] */
        createWorld: (pack, options = {}) => new World(memory, pack, options),
    };
}
