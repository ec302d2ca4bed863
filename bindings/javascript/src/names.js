// One world's names: from the strings that a game writes to the runtime's handles and values.
import { sizes, times, WilcoError } from "./memory.js";
import { types } from "./outputs.js";

/** @import { Memory } from "./memory.js" */
/** @import { Value } from "./outputs.js" */

/** @typedef {keyof typeof sorts} Sort */
/** @typedef {{ name: string, type: (typeof types)[number] }} Declaration */
/** @typedef {{ from?: string | null, to?: string | null, args?: Record<string, Value> }} EventDetails */

const sorts = { event: 1, fact: 2, entityFact: 3, command: 4, query: 5, action: 6, kind: 7 };
const javascriptTypes = {
    nothing: "",
    bool: "boolean",
    number: "number",
    text: "string",
    entity: "string",
    enum: "string",
};

// Whatever takes a string or returns an address must be called inside a scope of the memory.
export class Names {
    #memory;
    #world;
    /** @type {Map<number, string>} An output can name an entity that has since been forgotten. */
    forgotten = new Map();

    /** @param {Memory} memory @param {number} world */
    constructor(memory, world) {
        this.#memory = memory;
        this.#world = world;
    }

    /** @param {Sort} sort @param {string} name */
    find(sort, name) {
        const handle = this.#memory.c.wilco_find(this.#world, sorts[sort], this.#memory.put(name));
        if (!handle) {
            const words = sort === "entityFact" ? "entity fact" : sort;
            throw new WilcoError("unknown", `the story has no ${words} called ${name}`);
        }
        return handle;
    }

    /** @param {string | null | undefined} name */
    entity(name) {
        if (name === null || name === undefined) {
            return 0n;
        }
        const handle = BigInt(
            this.#memory.c.wilco_find_entity(this.#world, this.#memory.put(name)),
        );
        if (!handle) {
            throw new WilcoError("unknown", `the story has nobody and nothing called ${name}`);
        }
        return handle;
    }

    /** @param {number} entity */
    nameOf = (entity) => {
        const info = entity && this.#memory.c.wilco_describe_entity(this.#world, BigInt(entity));
        return info ? this.#memory.field(info + 40) : (this.forgotten.get(entity) ?? null);
    };

    /** @param {number} handle @returns {Declaration & { parts: Declaration[] }} */
    describe(handle) {
        const memory = this.#memory;
        /** @param {number} at */
        const read = (at) => ({ name: memory.field(at + 40), type: types[memory.word(at + 4)] });
        const info = memory.c.wilco_describe(this.#world, handle);
        const whole = read(info);
        const parts = times(memory.word(info + 12), (i) =>
            read(memory.c.wilco_describe_part(this.#world, handle, i)),
        );
        return { ...whole, parts };
    }

    /** @param {number} at @param {Declaration} declared @param {Value} value */
    write(at, { name, type }, value) {
        const memory = this.#memory;
        if (typeof value !== javascriptTypes[type] && !(type === "entity" && value === null)) {
            throw new WilcoError(
                "wrongType",
                `${name} has the type ${type}, so it cannot be ${JSON.stringify(value)}`,
            );
        }
        memory.view.setInt32(at, types.indexOf(type), true);
        if (typeof value !== "string") {
            memory.view.setFloat64(at + 8, Number(value), true);
        } else if (type === "entity") {
            const entity = this.entity(value);
            memory.view.setBigUint64(at + 16, entity, true);
        } else {
            const text = memory.put(value);
            memory.view.setUint32(at + (type === "text" ? 24 : 28), text, true);
        }
        return at;
    }

    /** @param {string} name @param {EventDetails} details */
    event(name, { from, to, args = {} }) {
        const memory = this.#memory;
        const handle = this.find("event", name);
        const { parts } = this.describe(handle);
        const values = memory.borrow(parts.length * sizes.value);
        for (const [key, value] of Object.entries(args)) {
            const index = parts.findIndex((part) => part.name === key);
            if (index < 0) {
                throw new WilcoError("unknown", `${name} has no parameter called ${key}`);
            }
            this.write(values + index * sizes.value, parts[index], value);
        }
        const [sender, target] = [this.entity(from), this.entity(to)];
        const at = memory.putWords([handle, parts.length, 0, 0, 0, 0, values, 0]);
        memory.view.setBigUint64(at + 8, sender, true);
        memory.view.setBigUint64(at + 16, target, true);
        return at;
    }
}
