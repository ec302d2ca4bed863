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

const opened = (draft: Draft) => drafts.get().find((other) => sameSpot(draft, other));

// Every tab writes the one stored list, so each changes only the entry that it is typing.
function keep(draft: Draft): void {
    const others = recall<Draft[]>(STORED)?.filter((other) => !sameSpot(draft, other)) ?? [];
    remember(STORED, [...others, draft]);
}

// What another tab has since typed in the same row differs, and so stays.
function forget(draft: Draft): void {
    const text = JSON.stringify(draft);
    remember(
        STORED,
        recall<Draft[]>(STORED)?.filter((other) => JSON.stringify(other) !== text),
    );
}

export function openDraft(draft: Draft): void {
    if (!opened(draft)) {
        drafts.set([...drafts.get(), draft]);
    }
}

export function reviseDraft(draft: Draft, change: Partial<Draft>): void {
    drafts.set(
        drafts.get().map((other) => (sameSpot(draft, other) ? { ...other, ...change } : other)),
    );
    const revised = opened(draft);
    if (revised?.touched) {
        keep(revised);
    }
}

export function closeDraft(draft: Draft): void {
    const closed = opened(draft);
    drafts.set(drafts.get().filter((other) => other !== closed));
    if (closed?.touched) {
        forget(closed);
    }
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
