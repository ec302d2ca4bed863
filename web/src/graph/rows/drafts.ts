// The rows that are being typed. Each is kept in the browser until the studio has accepted it.
import { recall, remember } from "../../ui/storage";
import { createStore } from "../../ui/store";
import { currentAddress } from "../edits";
import { withoutId } from "../story";
import type { Box, Field, Fields, Place, Row, Wish } from "../types";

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
    /** The fields as they were read. Only those that differ are sent. */
    from?: Fields;
    /** The box as it was, by which the studio finds the row if its key goes. */
    seen?: { box: string; lines: string[]; index: number };
    /** Of the view that it was typed in. */
    address?: string;
    refusal?: string;
    /** It waits for the writer to choose. `theirs` is the script that it would replace. */
    conflict?: { message: string; theirs?: string };
    /** It waits for the studio to be back. */
    waiting?: boolean;
    /** The words of a new row that were sent, and may have been written, without an answer. */
    unheard?: string;
    /** Whole rows that were typed while this one was on its way. They follow it. */
    ahead?: Fields[];
};

export const drafts = createStore<Draft[]>(recall<Draft[]>(STORED) ?? []);

export const sameSpot = (a: Pick<Draft, "file" | "key" | "place">, b: Draft) =>
    a.file === b.file && a.key === b.key && a.place === b.place;

export const latest = (draft: Draft) => drafts.get().find((other) => sameSpot(draft, other));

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
    if (!latest(draft)) {
        drafts.set([...drafts.get(), { address: currentAddress(), ...draft }]);
    }
}

export function reviseDraft(draft: Draft, change: Partial<Draft>): void {
    drafts.set(
        drafts.get().map((other) => (sameSpot(draft, other) ? { ...other, ...change } : other)),
    );
    const revised = latest(draft);
    if (revised?.touched) {
        keep(revised);
    }
}

export function closeDraft(draft: Draft): void {
    const closed = latest(draft);
    drafts.set(drafts.get().filter((other) => other !== closed));
    if (closed?.touched) {
        forget(closed);
    }
}

/** Revises a draft, perhaps to stand at another row. One that was typed there is not displaced. */
export function moveDraft(draft: Draft, change: Partial<Draft>): Draft {
    const old = latest(draft);
    const moved = { ...(old ?? draft), ...change };
    const other = latest(moved);
    if (!old || (other !== old && other?.touched)) {
        return old ?? moved;
    }
    drafts.set([...drafts.get().filter((one) => one !== old && one !== other), moved]);
    forget(old);
    if (moved.touched) {
        keep(moved);
    }
    return moved;
}

/** Nothing, if the box has no such row. */
export function sightingOf({ row: top }: Box, key: string): Draft["seen"] {
    const list = (row: Row, margin: string): [string, string][] => [
        [row.key, margin + row.script],
        ...(row.rows ?? []).flatMap((inner) => list(inner, `${margin}\t`)),
    ];
    const rows = list(top, "");
    const index = rows.findIndex(([other]) => other === key);
    return index < 0 ? undefined : { box: top.key, lines: rows.map(([, line]) => line), index };
}

/** What a draft of this row starts with. */
export function contentOf({ key, kind, fields, script }: Row) {
    return {
        key,
        kind,
        was: script,
        fields,
        from: fields,
        script: fields ? undefined : withoutId(script),
    };
}

export function changeRow({ file, row: top }: Box, row: Row): void {
    openDraft({ file, box: top.key, ...contentOf(row) });
}

/** `start` is "line", "choice", or the first words of a statement. */
export function addRow(
    box: Box,
    key: string,
    place: Place,
    start: string,
    given: Fields = {},
): void {
    const { speaker = "", text } = given;
    const fields = { line: { speaker, text }, choice: { text } }[start];
    const content = fields ? { kind: start, fields } : { kind: "statement", script: start };
    openDraft({ file: box.file, box: box.row.key, key, place, touched: !!text, ...content });
}

export function wishOf({ file, key, place, was, kind, fields, from, script }: Draft): Wish {
    if (place) {
        // New fields make a line or a choice.
        const content =
            kind === "caption" ? { script: `caption ${fields?.text}` } : { fields, script };
        return { action: "insert", file, key, place, ...content };
    }
    const changed = Object.entries(fields ?? {}).filter(
        ([name, value]) => value !== (from?.[name as Field] ?? ""),
    );
    return {
        action: "change",
        file,
        key,
        was,
        script,
        fields: fields && Object.fromEntries(changed),
    };
}

export const wordsOf = ({ fields, script }: Pick<Draft, "fields" | "script">) =>
    (fields ? fields.text : script) ?? "";
