// One playthrough. Each method is the call of the same name in wilco.h, with times in seconds.
import { asBytes, codeOf, sizes, times, WilcoError } from "./memory.js";
import { Names } from "./names.js";
import { readOutput, readValue, readValues } from "./outputs.js";

/** @import { Memory } from "./memory.js" */
/** @import { EventDetails, Sort } from "./names.js" */
/** @import { Output, Value } from "./outputs.js" */
/** @import { Language, Opened, Pack } from "./packs.js" */

/** @typedef {{ text?: Language, fallback?: Language, voice?: Language }} Languages */
/**
 * @typedef {object} Settings
 * @property {"timed" | "game" | "untimed"} [pace] What ends a line: the clock (the default), or `finish`.
 * @property {number | bigint} [seed]
 * @property {number} [readingSpeed] Characters a second, for lines with no recording.
 * @property {Record<string, (...values: any[]) => Value>} [queries] They may read the world, but not change it.
 */

const paces = ["timed", "game", "untimed"];
const verdicts = /** @type {const} */ ([
    "won",
    "ranAlso",
    "outscored",
    "testFailed",
    "spent",
    "noCast",
]);

let worldCount = 0;

export class World {
    #memory;
    #c;
    #address = 0;
    #context = ++worldCount;
    #names;
    #pack;
    #queries;
    /** @type {Opened[]} */
    #languages = [];
    /** @type {Opened[]} Languages that unpolled outputs may still point into. */
    #retired = [];
    /** @type {unknown[]} What queries threw. It must not unwind through the runtime. */
    #thrown = [];
    #answering = 0;

    /** @param {Memory} memory @param {Pack} pack @param {Languages & Settings} options */
    constructor(memory, pack, options) {
        this.#memory = memory;
        this.#c = memory.c;
        this.#pack = pack;
        this.#queries = options.queries ?? {};
        this.#address = memory.scope(() => {
            const out = memory.borrow(4);
            const pace = paces.indexOf(options.pace ?? "timed");
            this.#check(
                this.#c.glue_create(
                    pack._address(memory),
                    this.#put(options),
                    pace,
                    BigInt(options.seed ?? 0),
                    options.readingSpeed ?? 0,
                    this.#context,
                    out,
                ),
            );
            return memory.word(out);
        });
        pack._hold();
        this.#use(options);
        this.#names = new Names(memory, this.#address);
        memory.answerers.set(this.#context, this.#answer);
    }

    /** Frees the world. Nothing else does. */
    destroy() {
        if (this.#answering) {
            throw new WilcoError("invalid", "a query cannot destroy its world");
        }
        if (this.#address) {
            this.#memory.answerers.delete(this.#context);
            this.#c.wilco_destroy(this.#address);
            this.#address = 0;
            this.#use({});
            this.#releaseRetired();
            this.#pack._release();
        }
    }

    /** @param {string} event @param {EventDetails} [details] */
    raise(event, details = {}) {
        this.#do((world) => this.#c.wilco_raise(world, this.#names.event(event, details)));
    }

    /** The winner's caption, or null if no rule would answer. @param {string} event @param {EventDetails} [details] */
    peek(event, details = {}) {
        return this.#call((world) => {
            const out = this.#memory.borrow(4);
            this.#check(this.#c.wilco_peek(world, this.#names.event(event, details), out));
            return this.#memory.word(out) ? this.#memory.field(out) : null;
        });
    }

    /** What became of every rule for the event. @param {string} event @param {EventDetails} [details] */
    why(event, details = {}) {
        const memory = this.#memory;
        return this.#call((world) => {
            const [asked, count] = [this.#names.event(event, details), memory.borrow(4)];
            this.#c.wilco_why(world, asked, 0, 0, count);
            const room = memory.word(count);
            const notes = memory.borrow(room * sizes.note);
            this.#check(this.#c.wilco_why(world, asked, notes, room, count));
            return times(room, (i) => notes + i * sizes.note)
                .filter((at) => verdicts[memory.word(at) - 1])
                .map((at) => ({
                    verdict: verdicts[memory.word(at) - 1],
                    id: memory.field(at + 24),
                    file: memory.field(at + 32),
                    fileLine: memory.word(at + 8),
                    text: memory.string(at + 36),
                }));
        });
    }

    /** @param {number} seconds */
    update(seconds) {
        this.#do((world) => this.#c.wilco_update(world, BigInt(Math.round(seconds * 1e6))));
    }

    /** Seconds until a timer is due, or null. */
    get nextTimer() {
        const time = Number(this.#call(this.#c.wilco_next_timer));
        return time < 0 ? null : time / 1e6;
    }

    /** Everything that has happened since last asked. Inputs may be given meanwhile. @returns {Generator<Output, void>} */
    *outputs() {
        for (;;) {
            this.#call(() => {});
            // Not through #call: what a query throws must wait, or it would cost this output.
            const at = this.#memory.scope(() => this.#c.wilco_poll(this.#address));
            if (!at) {
                break;
            }
            const output = readOutput(this.#memory, at, this.#names.nameOf);
            if (output) {
                yield output;
            }
        }
        if (!this.#answering) {
            this.#releaseRetired();
            this.#names.forgotten.clear();
        }
        this.#call(() => {});
    }

    /** False if the line had already ended; likewise below. @param {number} line */
    finish(line) {
        return this.#report((world) => this.#c.wilco_finish(world, BigInt(line)));
    }

    /** @param {number} line @param {string} name */
    cue(line, name) {
        return this.#report((world) =>
            this.#c.wilco_cue(world, BigInt(line), this.#memory.put(name)),
        );
    }

    /** False, too, if the story refuses. @param {number} menu @param {number} index From 0. @param {string} [who] */
    choose(menu, index, who) {
        return this.#report((world) =>
            this.#c.wilco_choose(world, BigInt(menu), index, this.#names.entity(who)),
        );
    }

    /** @param {number} talk */
    interrupt(talk) {
        return this.#report((world) => this.#c.wilco_interrupt(world, BigInt(talk)));
    }

    /** @param {number} action */
    actionDone(action) {
        return this.#report((world) => this.#c.wilco_action_done(world, BigInt(action)));
    }

    /** @param {number} action */
    actionFailed(action) {
        return this.#report((world) => this.#c.wilco_action_failed(world, BigInt(action)));
    }

    /** @param {string} name @param {string} [kind] For a new member. */
    arrive(name, kind) {
        this.#do((world) =>
            this.#c.wilco_arrive(
                world,
                this.#memory.put(name),
                kind ? this.#names.find("kind", kind) : 0,
                0,
            ),
        );
    }

    /** @param {string} name */
    leave(name) {
        this.#do((world) => this.#c.wilco_leave(world, this.#names.entity(name)));
    }

    /** @param {string} name */
    forget(name) {
        this.#do((world) => {
            const entity = this.#names.entity(name);
            this.#names.forgotten.set(Number(entity), name);
            return this.#c.wilco_forget(world, entity);
        });
    }

    /** @param {string} fact @param {string} [entity] Whose fact it is, if not the world's. */
    get(fact, entity) {
        return this.#read((world, out) =>
            this.#c.wilco_get(world, this.#fact(fact, entity), this.#names.entity(entity), out),
        );
    }

    /** @param {string} fact @param {Value} value @param {string} [entity] */
    set(fact, value, entity) {
        this.#do((world) => {
            const handle = this.#fact(fact, entity);
            const at = this.#names.write(
                this.#memory.borrow(sizes.value),
                this.#names.describe(handle),
                value,
            );
            return this.#c.wilco_set(world, handle, this.#names.entity(entity), at);
        });
    }

    /** @param {string} expression */
    evaluate(expression) {
        return this.#read((world, out) =>
            this.#c.wilco_evaluate(world, this.#memory.put(expression), out),
        );
    }

    /** @param {"event" | "fact" | "entityFact"} sort @param {string} name */
    watch(sort, name, on = true) {
        this.#do((world) => this.#c.wilco_watch(world, this.#names.find(sort, name), Number(on)));
    }

    /** Its type, and its parameters or enum values. @param {Sort} sort @param {string} name */
    describe(sort, name) {
        return this.#call(() => this.#names.describe(this.#names.find(sort, name)));
    }

    /** @param {{ entities?: number, talks?: number, events?: number, timers?: number, textBytes?: number, outputBytes?: number }} room */
    reserve({ entities = 0, talks = 0, events = 0, timers = 0, textBytes = 0, outputBytes = 0 }) {
        const room = [entities, talks, events, timers, textBytes, outputBytes, 0, 0];
        this.#do((world) => this.#c.wilco_reserve(world, this.#memory.putWords(room)));
    }

    save() {
        const memory = this.#memory;
        return this.#call((world) => {
            const size = memory.borrow(4);
            this.#c.wilco_save(world, 0, 0, size);
            const save = memory.borrow(memory.word(size));
            this.#check(this.#c.wilco_save(world, save, memory.word(size), size));
            return memory.bytes(save, memory.word(size)).slice();
        });
    }

    /** @param {ArrayBuffer | Uint8Array} save */
    load(save) {
        const bytes = asBytes(save);
        this.#do((world) => this.#c.wilco_load(world, this.#memory.put(bytes), bytes.length));
    }

    /** @param {Languages} languages */
    setLanguages(languages) {
        this.#call((world) => {
            this.#check(this.#c.wilco_set_languages(world, this.#put(languages)));
            this.#use(languages);
        });
    }

    /** @param {Pack} pack @param {Languages} languages */
    reload(pack, languages) {
        this.#call((world) => {
            this.#check(
                this.#c.wilco_reload(world, pack._address(this.#memory), this.#put(languages)),
            );
            pack._hold();
            this.#pack._release();
            this.#pack = pack;
            this.#use(languages);
        });
    }

    /** @param {string} fact @param {string | undefined} entity */
    #fact(fact, entity) {
        return this.#names.find(entity === undefined ? "fact" : "entityFact", fact);
    }

    /** @param {Languages} languages */
    #put({ text, fallback, voice }) {
        return this.#memory.putWords(
            [text, fallback, voice].map((one) => one?._address(this.#memory) ?? 0),
        );
    }

    /** @param {Languages} languages */
    #use({ text, fallback, voice }) {
        this.#retired.push(...this.#languages);
        this.#languages = [text, fallback, voice].flatMap((one) => one ?? []);
        for (const language of this.#languages) {
            language._hold();
        }
    }

    #releaseRetired() {
        for (const language of this.#retired.splice(0)) {
            language._release();
        }
    }

    /** @type {(query: number, args: number, count: number, answer: number) => void} */
    #answer = (query, args, count, answer) => {
        this.#answering++;
        try {
            const declared = this.#names.describe(query);
            if (Object.hasOwn(this.#queries, declared.name)) {
                const value = this.#queries[declared.name](
                    ...readValues(this.#memory, args, count),
                );
                this.#names.write(answer, declared, value);
            }
        } catch (error) {
            this.#thrown.push(error);
        }
        this.#answering--;
    };

    /** @template T @param {(world: number) => T} work */
    #call(work) {
        if (!this.#address) {
            throw new WilcoError("invalid", "this world has been destroyed");
        }
        const result = this.#memory.scope(() => work(this.#address));
        if (this.#thrown.length > 0 && !this.#answering) {
            throw this.#thrown.splice(0)[0];
        }
        return result;
    }

    /** @param {number} result */
    #check(result) {
        if (result) {
            const detail = this.#address && this.#memory.string(this.#c.wilco_error(this.#address));
            throw new WilcoError(
                codeOf(result),
                detail || this.#memory.string(this.#c.wilco_result_text(result)),
            );
        }
    }

    /** @param {(world: number) => number} input */
    #do(input) {
        this.#call((world) => this.#check(input(world)));
    }

    /** @param {(world: number) => number} input */
    #report(input) {
        return this.#call((world) => {
            const result = input(world);
            if (codeOf(result) !== "stale" && codeOf(result) !== "refused") {
                this.#check(result);
            }
            return result === 0;
        });
    }

    /** @param {(world: number, out: number) => number} ask */
    #read(ask) {
        return this.#call((world) => {
            const out = this.#memory.borrow(sizes.value);
            this.#check(ask(world, out));
            return readValue(this.#memory, out);
        });
    }
}
