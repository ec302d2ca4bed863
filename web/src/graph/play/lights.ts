// Which rows light up while the story plays, and for whom.
import { createStore } from "../../ui/store";
import type { Row } from "../types";
import type { Run } from "./types";

/** `actors` are those whose stack ends on this row. */
export type Light = { look: "playing" | "waiting" | "suspended"; actors: string[] };
type Lights = Map<string, Light>;

/** By a row's id, by the place of a row that has a name, and by a place of the overview. */
export const lights = createStore<Lights>(new Map());

// A name alone would light every node that is called `done`.
const placeOf = (file: string, line: number, name = "") => `${file}:${line}:${name}`;

export function lightOf(lit: Lights, file: string, { id = "", line, name }: Row) {
    return lit.get(id) ?? (name ? lit.get(placeOf(file, line, name)) : undefined);
}

/** The ids of the choices of the menu that opens with `first`, as it was last shown. */
function choicesOf({ steps }: Run, first: string, count: number): string[] {
    const ids = steps.flatMap(({ entries }) =>
        entries.flatMap(({ kind, id }) => (kind === "choice" && id ? [id] : [])),
    );
    const start = ids.lastIndexOf(first);
    return start < 0 ? [] : ids.slice(start, start + count);
}

export function lightsOf(run: Run): Lights {
    const lit: Lights = new Map();
    function light(key: string, look: Light["look"]): Light {
        const known = lit.get(key) ?? { look, actors: [] };
        known.look = look === "suspended" ? known.look : look;
        lit.set(key, known);
        return known;
    }
    for (const { name: actor, stack } of run.state.actors) {
        let innermost: Light | undefined;
        for (const { kind, name, at, file, line, suspended } of stack) {
            const look = suspended ? "suspended" : "waiting";
            light(`${kind}:${name.split(".")[0]}`, look);
            const heading = kind === "rule" ? name : placeOf(file, line, name.split(".").at(-1));
            const lights = [heading, at].filter(Boolean).map((key) => light(key, look));
            innermost = suspended ? innermost : lights.at(-1);
        }
        innermost?.actors.push(actor);
    }
    for (const { id, choices } of run.state.menus) {
        for (const choice of choicesOf(run, id, choices.length)) {
            light(choice, "waiting");
        }
    }
    // Where lines take no time, as in most tests, these are over already.
    for (const { kind, id } of run.steps.at(-1)?.entries ?? []) {
        if (kind === "line" && id) {
            light(id, "waiting");
        }
    }
    for (const { id } of run.state.lines) {
        light(id, "playing");
    }
    return lit;
}
