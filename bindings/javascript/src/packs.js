// Packs and text packs, which stay open for as long as the game or any world holds them.
import { asBytes, codeOf, WilcoError } from "./memory.js";

/** @import { Memory } from "./memory.js" */

export class Opened {
    #memory;
    #close;
    #bytes;
    #address = 0;
    #holders = 1;
    #closed = false;

    /** @param {Memory} memory @param {"pack" | "language"} sort @param {ArrayBuffer | Uint8Array} file */
    constructor(memory, sort, file) {
        const bytes = asBytes(file);
        this.#memory = memory;
        this.#close = memory.c[`wilco_${sort}_close`];
        this.#bytes = memory.allocate(bytes.length);
        memory.bytes(this.#bytes).set(bytes);
        memory.scope(() => {
            const out = memory.borrow(4);
            const result = memory.c[`wilco_${sort}_open`](this.#bytes, bytes.length, 0, out);
            if (result) {
                memory.c.free(this.#bytes);
                const reason = memory.string(memory.c.wilco_result_text(result));
                throw new WilcoError(codeOf(result), reason);
            }
            this.#address = memory.word(out);
        });
    }

    /** Frees it, once no world uses it. */
    close() {
        if (!this.#closed) {
            this.#closed = true;
            this._release();
        }
    }

    /** @param {Memory} memory */
    _address(memory) {
        if (this.#holders === 0 || memory !== this.#memory) {
            throw new WilcoError(
                "invalid",
                "this pack is closed, or came from another loadWilco()",
            );
        }
        return this.#address;
    }

    _hold() {
        this.#holders++;
    }

    _release() {
        if (--this.#holders === 0) {
            this.#close(this.#address);
            this.#memory.c.free(this.#bytes);
        }
    }
}

/** A built story, without its words. Any number of worlds can share it. */
export class Pack extends Opened {
    sort = /** @type {const} */ ("pack");
}

/** One language's words and voices. */
export class Language extends Opened {
    /** @param {Memory} memory @param {ArrayBuffer | Uint8Array} file */
    constructor(memory, file) {
        super(memory, "language", file);
        const address = this._address(memory);
        /** Such as "pt-BR". */
        this.code = memory.string(memory.c.wilco_language_code(address));
        /** @type {string[]} Every recording, for precaching. */
        this.assets = [];
        const next = () => memory.c.wilco_language_asset(address, this.assets.length);
        for (let asset = next(); asset; asset = next()) {
            this.assets.push(memory.string(asset));
        }
    }
}
