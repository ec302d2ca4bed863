// Turns the runtime's values and outputs into plain objects, which the game may keep.
import { sizes, times } from "./memory.js";

/** @import { Memory } from "./memory.js" */

/** @typedef {boolean | number | string | null} Value Entities and enum values go by name; `none` is null. */
/** @typedef {(typeof reasons)[number]} Reason */
/** @typedef {{ id: string, text: string, tags: string[], enabled: boolean }} Choice */
/** @typedef {{ file: string, fileLine: number }} Place */
/** @typedef {{ talk: number, line: number, id: string, speaker: string | null, label: string }} Line */
/** @typedef {{ action: number, actor: string | null, name: string, values: Value[] }} Action */
/**
 * @typedef {{ kind: "talkStarted" | "talkJoined" | "talkEnded", talk: number, id: string, reason: Reason, participants: (string | null)[] }
 * | { kind: "lineStarted", text: string, tags: string[], direction: string, asset: string, duration: number } & Line & Place
 * | { kind: "lineEnded", reason: Reason } & Line
 * | { kind: "menuOpened", talk: number, menu: number, chooser: string | null, choices: Choice[], duration: number } & Place
 * | { kind: "menuClosed", talk: number, menu: number, chooser: string | null, id: string, reason: Reason }
 * | { kind: "command", talk: number, name: string, values: Value[] } & Place
 * | { kind: "actionStarted" } & Action
 * | { kind: "actionDropped", reason: Reason } & Action
 * | { kind: "eventHeard", name: string, from: string | null, to: string | null, values: Value[], id: string }
 * | { kind: "factChanged", name: string, entity: string | null, value: Value }
 * | { kind: "problem", text: string, id: string } & Place} Output
 */

const reasons = /** @type {const} */ ([
    "normal",
    "cut",
    "suspended",
    "resumed",
    "timedOut",
    "replaced",
]);

export const types = /** @type {const} */ (["nothing", "bool", "number", "text", "entity", "enum"]);

/** @param {Memory} memory @param {number} at @returns {Value} */
export function readValue(memory, at) {
    switch (types[memory.word(at)]) {
        case "bool":
            return memory.view.getFloat64(at + 8, true) !== 0;
        case "number":
            return memory.view.getFloat64(at + 8, true);
        case "text":
            return memory.field(at + 24);
        case "entity":
            return memory.handle(at + 16) ? memory.field(at + 28) : null;
        case "enum":
            return memory.field(at + 28);
        default:
            return null;
    }
}

/** @param {Memory} memory @param {number} at @param {number} count */
export function readValues(memory, at, count) {
    return times(count, (i) => readValue(memory, at + i * sizes.value));
}

/** @param {string} text */
function splitTags(text) {
    return text ? text.split(" ") : [];
}

/** @param {Memory} memory @param {number} at @returns {Choice} */
function readChoice(memory, at) {
    const tags = splitTags(memory.field(at + 8));
    const enabled = memory.word(at + 12) !== 0;
    return { id: memory.field(at), text: memory.field(at + 4), tags, enabled };
}

/**
 * @param {Memory} memory @param {number} at @param {(entity: number) => string | null} nameOf
 * @returns {Output | undefined} Nothing for a kind that this package does not pass on.
 */
export function readOutput(memory, at, nameOf) {
    const number = memory.word(at);
    const reason = reasons[memory.word(at + 4)];
    const count = memory.word(at + 12);
    const [talk, line, menu, action, who, target] = times(6, (i) => memory.handle(at + 16 + 8 * i));
    const [id, label, text, tags, direction, asset, file] = times(7, (i) =>
        memory.field(at + 88 + 4 * i),
    );
    const duration = memory.handle(at + 72) / 1e6;
    const place = { file, fileLine: memory.word(at + 80) };
    const entity = nameOf(who);
    const spoken = { talk, line, id, speaker: entity, label };
    const call = () => ({ name: label, values: readValues(memory, memory.word(at + 124), count) });
    switch (number) {
        case 1:
        case 2:
        case 3: {
            const kind = /** @type {const} */ (["talkStarted", "talkJoined", "talkEnded"])[
                number - 1
            ];
            const participants = times(count, (i) =>
                nameOf(memory.handle(memory.word(at + 116) + 8 * i)),
            );
            return { kind, talk, id, reason, participants };
        }
        case 4:
            return {
                kind: "lineStarted",
                ...spoken,
                text,
                tags: splitTags(tags),
                direction,
                asset,
                duration,
                ...place,
            };
        case 5:
            return { kind: "lineEnded", ...spoken, reason };
        case 6: {
            const choices = times(count, (i) =>
                readChoice(memory, memory.word(at + 120) + i * sizes.choice),
            );
            return { kind: "menuOpened", talk, menu, chooser: entity, choices, duration, ...place };
        }
        case 7:
            return { kind: "menuClosed", talk, menu, chooser: entity, id, reason };
        case 8:
            return { kind: "command", talk, ...call(), ...place };
        case 9:
            return { kind: "actionStarted", action, actor: entity, ...call() };
        case 10:
            return { kind: "actionDropped", action, actor: entity, ...call(), reason };
        case 11:
            return { kind: "eventHeard", from: entity, to: nameOf(target), ...call(), id };
        case 12:
            return { kind: "factChanged", name: label, entity, value: call().values[0] };
        case 13:
            return { kind: "problem", text, id, ...place };
        default:
            return undefined;
    }
}
