// The WebAssembly instance: calling it, and reading and writing its memory.

export const sizes = { value: 40, choice: 20, note: 296 };

const codes = /** @type {const} */ ([
    "ok",
    "invalid",
    "unknown",
    "wrongType",
    "stale",
    "refused",
    "full",
    "noMemory",
    "damaged",
    "tooNew",
]);
const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** A call that the runtime could not carry out. */
export class WilcoError extends Error {
    /** @param {(typeof codes)[number]} code @param {string} message */
    constructor(code, message) {
        super(message);
        this.name = "WilcoError";
        this.code = code;
    }
}

/** @param {number} result */
export function codeOf(result) {
    return codes[result] ?? "invalid";
}

export class Memory {
    #memory;
    #view;
    /** @type {number[]} What the calls under way have borrowed. */
    #borrowed = [];
    /** @type {Map<number, (query: number, args: number, count: number, answer: number) => void>} */
    answerers = new Map();

    /** @param {WebAssembly.Exports} exports */
    constructor(exports) {
        this.c = /** @type {Record<string, (...args: (number | bigint)[]) => number>} */ (exports);
        this.#memory = /** @type {WebAssembly.Memory} */ (exports.memory);
        this.#view = new DataView(this.#memory.buffer);
    }

    /** Any call may grow the memory, which detaches the last view. */
    get view() {
        if (this.#view.buffer !== this.#memory.buffer) {
            this.#view = new DataView(this.#memory.buffer);
        }
        return this.#view;
    }

    /** @param {number} at @param {number} [size] */
    bytes(at, size) {
        return new Uint8Array(this.#memory.buffer, at >>> 0, size);
    }

    /** @param {number} at */
    word(at) {
        return this.view.getUint32(at, true);
    }

    /** @param {number} at */
    handle(at) {
        return Number(this.view.getBigUint64(at, true));
    }

    /** @param {number} at */
    string(at) {
        const bytes = this.bytes(at);
        return decoder.decode(bytes.subarray(0, bytes.indexOf(0)));
    }

    /** The string that the pointer at this address points to. @param {number} at */
    field(at) {
        return this.string(this.word(at));
    }

    /** Zeroed memory, for the caller to free. @param {number} size */
    allocate(size) {
        const at = this.c.malloc(size || 1) >>> 0;
        if (!at) {
            throw new WilcoError("noMemory", `there is no room for ${size} more bytes`);
        }
        this.bytes(at, size).fill(0);
        return at;
    }

    /** Zeroed memory that lasts until the enclosing `scope` ends. @param {number} size */
    borrow(size) {
        const at = this.allocate(size);
        this.#borrowed.push(at);
        return at;
    }

    /** A borrowed copy, with a zero byte after it. @param {string | Uint8Array} content */
    put(content) {
        if (typeof content === "string" && content.includes("\0")) {
            throw new WilcoError("invalid", "a text cannot hold the character U+0000");
        }
        const bytes = typeof content === "string" ? encoder.encode(content) : content;
        const at = this.borrow(bytes.length + 1);
        this.bytes(at).set(bytes);
        return at;
    }

    /** A borrowed array. @param {number[]} words */
    putWords(words) {
        const at = this.borrow(4 * words.length);
        new Uint32Array(this.#memory.buffer, at, words.length).set(words);
        return at;
    }

    /** @template T @param {() => T} work */
    scope(work) {
        const mark = this.#borrowed.length;
        try {
            return work();
        } finally {
            for (const at of this.#borrowed.splice(mark)) {
                this.c.free(at);
            }
        }
    }
}

/** @template T @param {number} count @param {(index: number) => T} make */
export function times(count, make) {
    return Array.from({ length: count }, (_, index) => make(index));
}

/** @param {ArrayBuffer | Uint8Array} bytes */
export function asBytes(bytes) {
    if (bytes instanceof Uint8Array) {
        return bytes;
    }
    if (bytes instanceof ArrayBuffer) {
        return new Uint8Array(bytes);
    }
    throw new WilcoError("invalid", "give the file's bytes, as a Uint8Array or an ArrayBuffer");
}
