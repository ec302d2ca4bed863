// The boxes of the view that is open, and where a row stands among them.
import { queryClient } from "../../api/queries";
import { flatten } from "../story";
import type { Box, Row } from "../types";

const HOLDERS =
    /^(\*|(if|elif|else|while|once|pick|group|enter|exit|interrupted|resumed|at|then|story|reaction)\b)/;

/** Whether rows can be indented under a row that starts like this. */
export const holdsRows = (script: string) => HOLDERS.test(script);

export const isBranch = ({ kind }: Row) => kind === "elif" || kind === "else";

/** A canvas draws only the boxes that are in sight, so these come from what it has read. */
export function shownBoxes(): Box[] {
    return queryClient
        .getQueriesData<object>({
            type: "active",
            predicate: ({ queryKey }) =>
                /^\/graph\/(conversations|rules|behaviour)/.test(String(queryKey[0])),
        })
        .flatMap(([, reply]) => Object.values(reply ?? {}).flat())
        .filter((value): value is Box => typeof value === "object" && "row" in value);
}

export type Standing = { box: Box; parent: Row; row: Row };

export function standingOf(file: string, key?: string): Standing | undefined {
    for (const box of shownBoxes().filter((one) => one.file === file)) {
        for (const parent of flatten(box.row)) {
            const row = parent.rows?.find((inner) => inner.key === key);
            if (row) {
                return { box, parent, row };
            }
        }
    }
    return undefined;
}

/** Gives the keyboard to a row, once it is drawn, unless something is being typed. */
export function focusRow(key: string): void {
    requestAnimationFrame(() => {
        if (!document.activeElement?.matches("input, textarea, [contenteditable]")) {
            document
                .querySelector<HTMLElement>(`[data-key="${CSS.escape(key)}"]`)
                ?.focus({ preventScroll: true });
        }
    });
}
