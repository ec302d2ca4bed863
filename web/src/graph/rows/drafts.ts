// The rows that are being typed. Each is kept in the browser until the studio has accepted it.
import { recall, remember } from "../../ui/storage";
import { createStore } from "../../ui/store";
import type { Box, Fields, Place, Row, Wish } from "../types";

const STORED = "graph.drafts";

export type Draft = {
    file: string;
    box: string;
    /** The row that it changes; or with a `place`, the row that it will stand by. */
    key: string;
    place?: Place;
    was?: string;
    kind: string;
    /** A row with text has fields; any other is typed as script. */
    fields?: Fields;
    script?: string;
    touched?: boolean;
    refusal?: string;
};

export const drafts = createStore<Draft[]>(recall<Draft[]>(STORED) ?? []);

export const sameSpot = (a: Pick<Draft, "file" | "key" | "place">, b: Draft) =>
    a.file === b.file && a.key === b.key && a.place === b.place;

function store(next: Draft[]): void {
    drafts.set(next);
    remember(
        STORED,
        next.filter(({ touched }) => touched),
    );
}

export function openDraft(draft: Draft): void {
    if (!drafts.get().some((other) => sameSpot(draft, other))) {
        store([...drafts.get(), draft]);
    }
}

export function reviseDraft(draft: Draft, change: Partial<Draft>): void {
    store(drafts.get().map((other) => (sameSpot(draft, other) ? { ...other, ...change } : other)));
}

export function closeDraft(draft: Draft): void {
    store(drafts.get().filter((other) => !sameSpot(draft, other)));
}

export function changeRow({ file, row: top }: Box, { key, kind, fields, script }: Row): void {
    openDraft({
        file,
        box: top.key,
        key,
        kind,
        was: script,
        ...(fields ? { fields } : { script }),
    });
}

/** `start` is "line", "choice", or the first words of a statement. */
export function addRow(box: Box, key: string, place: Place, start: string, speaker = ""): void {
    const fields = { line: { speaker }, choice: {} }[start];
    const content = fields ? { kind: start, fields } : { kind: "statement", script: start };
    openDraft({ file: box.file, box: box.row.key, key, place, ...content });
}

export function wishOf({ file, key, place, was, fields, script }: Draft): Wish {
    return { action: place ? "insert" : "change", file, key, place, was, fields, script };
}

export const wordsOf = ({ fields, script }: Draft) => (fields ? fields.text : script) ?? "";
