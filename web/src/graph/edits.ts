// Sends changes one at a time, and remembers how to take each back.
import { ApiError, request } from "../api/client";
import { refresh } from "../api/queries";
import { createStore } from "../ui/store";
import { toastError } from "../ui/toasts";
import type { Edited, Wish } from "./types";

/** Takes a change back, and gives what would make it again. */
export type Reversal = () => Promise<Reversal>;

const MOST_KEPT = 200;

export const history = createStore<{ undo: Reversal[]; redo: Reversal[] }>({ undo: [], redo: [] });

let last: Promise<unknown> = Promise.resolve();

export function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = last.then(work);
    last = result.catch(() => undefined);
    return result;
}

export function record(reversal: Reversal): void {
    history.set({ undo: [...history.get().undo.slice(-MOST_KEPT), reversal], redo: [] });
}

async function send(wish: Wish): Promise<Edited> {
    const edited = await request<Edited>("POST", "/graph/edits", { body: wish });
    await refresh("/graph");
    return edited;
}

function reversalOf(file: string, { undo }: Edited): Reversal {
    return async () => reversalOf(file, await send({ action: "patch", file, patches: undo }));
}

/** Resolves, once the views show the change, to the key of its row. */
export function edit(wish: Wish): Promise<string> {
    return inTurn(async () => {
        const edited = await send(wish);
        if (edited.undo.length > 0) {
            record(reversalOf(wish.file, edited));
        }
        return edited.key;
    });
}

/** For a change that has no field of its own in which to show a refusal. */
export function editOrSay(wish: Wish): Promise<string | undefined> {
    return edit(wish).catch((error) => void toastError(error));
}

/** What would be found on the row after this change. Nothing is written. */
export async function foresee(wish: Wish, signal: AbortSignal) {
    const body = { ...wish, trial: true };
    return (await request<Edited>("POST", "/graph/edits", { body, signal })).findings;
}

export function travel(direction: "undo" | "redo"): void {
    const other = direction === "undo" ? "redo" : "undo";
    inTurn(async () => {
        const reversal = history.get()[direction].at(-1);
        if (reversal) {
            const forget = () => {
                const now = history.get();
                history.set({ ...now, [direction]: now[direction].slice(0, -1) });
            };
            // A step that someone else has written over must not block those before it.
            const inverse = await reversal().catch((error) => {
                if (error instanceof ApiError && error.status === 409) {
                    forget();
                }
                throw error;
            });
            forget();
            history.set({ ...history.get(), [other]: [...history.get()[other], inverse] });
        }
    }).catch(toastError);
}
