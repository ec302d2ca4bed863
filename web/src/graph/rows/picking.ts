// The rows that are selected, and what can be done with them.
import { createStore } from "../../ui/store";
import { toast, toastError } from "../../ui/toasts";
import { editRows } from "../edits";
import { flatten } from "../story";
import type { Box, Place, Row, Wish } from "../types";
import { copy } from "./clipboard";
import { remove } from "./removing";
import { focusRow, holdsRows, isBranch, standingOf } from "./shown";

/** Rows of one file. A range runs from the first of them. */
export type Picked = { file: string; keys: string[] };
export type Target = { file: string; key: string; place: Place };

export const picked = createStore<Picked | undefined>(undefined);

export function pick(file: string, keys: string[]): void {
    picked.set(keys.length > 0 ? { file, keys } : undefined);
}

const keysIn = (file: string) => (picked.get()?.file === file ? (picked.get()?.keys ?? []) : []);

export function toggle(file: string, key: string): void {
    const keys = keysIn(file);
    pick(file, keys.includes(key) ? keys.filter((other) => other !== key) : [...keys, key]);
}

/** Selects from the first row that was selected, if it is in this box, to this one. */
export function extend({ file, row: top }: Box, key: string, from = keysIn(file)[0]): void {
    const keys = flatten(top).map((row) => row.key);
    const [start, end] = [keys.indexOf(from ?? key), keys.indexOf(key)];
    const range = start < 0 ? [key] : keys.slice(Math.min(start, end), Math.max(start, end) + 1);
    pick(file, start > end ? range.reverse() : range);
}

let carrying: Promise<unknown> = Promise.resolve();

/** A key that is pressed before the last has had its effect works on what comes of that. */
export function whenAtRest(work: () => unknown): void {
    carrying = carrying.then(work).catch(toastError);
}

/** Makes a change, and selects the rows that come of it. */
async function carry(wish: Wish, file: string): Promise<void> {
    const keys = await editRows(wish).catch((error) => void toastError(error));
    if (keys) {
        pick(file, keys);
        focusRow(keys[0] ?? "");
    }
}

export function moveRows({ file, keys }: Picked, { file: to_file, key: to, place }: Target) {
    return carry({ action: "move", file, keys, to, to_file, place }, to_file);
}

export function pasteRows(script: string, { file, key, place }: Target) {
    return carry({ action: "paste", file, key, place, script }, file);
}

/** The selected rows that are beside the topmost of them, with their parent. */
function spanOf({ file, keys }: Picked) {
    const [top] = keys
        .flatMap((key) => standingOf(file, key) ?? [])
        .sort((a, b) => a.row.line - b.row.line);
    const rows = top?.parent.rows ?? [];
    const last = rows.findLastIndex(({ key }) => keys.includes(key));
    return top && { ...top, above: rows.slice(0, rows.indexOf(top.row)), rows, last };
}

export function below(rows: Picked): Target | undefined {
    const span = spanOf(rows);
    return span && { file: rows.file, key: (span.rows[span.last] as Row).key, place: "after" };
}

export type Direction = "ArrowUp" | "ArrowDown" | "ArrowLeft" | "ArrowRight";

/** Where one step takes them: past a neighbour, out of their block, or into the one above. */
export function stepOf(rows: Picked, direction: Direction): Target | undefined {
    const span = spanOf(rows);
    if (!span) {
        return undefined;
    }
    const { box, parent, above } = span;
    const outer = parent === box.row ? undefined : parent;
    const previous = above.at(-1);
    const next = span.rows.slice(span.last + 1).find((row) => !isBranch(row));
    const [row, place] = (
        {
            ArrowUp: [previous ?? outer, "before"],
            ArrowDown: [next ?? outer, "after"],
            ArrowLeft: [outer, "after"],
            ArrowRight: [previous && holdsRows(previous.script) ? previous : undefined, "inside"],
        } as const
    )[direction];
    return row && { file: rows.file, key: row.key, place };
}

export const count = ({ keys }: Picked) => (keys.length === 1 ? "1 row" : `${keys.length} rows`);

export async function removeRows(rows: Picked, cuts = false): Promise<void> {
    if (await remove({ ...rows, what: count(rows), cuts })) {
        picked.set(undefined);
    }
}

export async function copyRows(rows: Picked): Promise<void> {
    await copy(rows.file, rows.keys);
    toast(`Copied ${count(rows)}.`);
}

export async function duplicateRows(rows: Picked): Promise<void> {
    const target = below(rows);
    if (target) {
        await pasteRows(await copy(rows.file, rows.keys), target);
    }
}
