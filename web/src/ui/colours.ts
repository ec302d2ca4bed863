// Speakers' colours. Each has the one that their name leads to, unless someone else has that and
// another is free: in the story as a whole, and again among those of the conversation that is open.
import { useLayoutEffect } from "react";

const COLOURS = 8;

// A speaker may be typed in any case.
const propertyOf = (name: string) => `--colour-of-${name.toLowerCase()}`;

function hashOf(name: string): number {
    let hash = 0;
    for (const letter of name.toLowerCase()) {
        hash = (hash * 33 + (letter.codePointAt(0) ?? 0)) % 65521;
    }
    return hash % COLOURS;
}

export function speakerColour(name: string): string {
    return `var(${CSS.escape(propertyOf(name))}, var(--speaker-${hashOf(name)}))`;
}

/** Those who can have the colour that they want keep it, and the others take what is left. */
function shareOut(names: string[], wanted: (name: string) => number): Map<string, number> {
    const colours = new Map(names.map((name) => [name, wanted(name)]));
    const taken = [...colours.values()];
    const free = [...Array(COLOURS).keys()].filter((colour) => !taken.includes(colour));
    for (const [index, [name, colour]] of [...colours].entries()) {
        if (taken.indexOf(colour) < index) {
            colours.set(name, free.shift() ?? colour);
        }
    }
    return colours;
}

const listOf = (names: string[]) => [...new Set(names.map((name) => name.toLowerCase()))].sort();

/** Colours the story's speakers; or with `together`, those who must be told apart just now. */
export function useSpeakerColours(all: { name: string }[], together?: string[]): void {
    const lists = JSON.stringify([
        listOf(all.map(({ name }) => name)),
        together && listOf(together),
    ]);
    useLayoutEffect(() => {
        const [everyone, few] = JSON.parse(lists) as [string[], string[] | null];
        const usual = shareOut(everyone, hashOf);
        const colours = few ? shareOut(few, (name) => usual.get(name) ?? hashOf(name)) : usual;
        const { style } = few ? document.body : document.documentElement;
        for (const [name, colour] of colours) {
            style.setProperty(propertyOf(name), `var(--speaker-${colour})`);
        }
        return () => {
            for (const name of colours.keys()) {
                style.removeProperty(propertyOf(name));
            }
        };
    }, [lists]);
}
