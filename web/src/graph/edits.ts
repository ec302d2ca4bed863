// Sends changes one at a time, and remembers how to take each back.
import { navigate } from "wouter/use-browser-location";
import { ApiError, request } from "../api/client";
import { queryClient, refresh } from "../api/queries";
import { remember } from "../ui/storage";
import { createStore } from "../ui/store";
import { toast, toastError } from "../ui/toasts";
import { cursor } from "./story";
import type { Edited, Patch, Wish } from "./types";

/** Takes a change back, and gives what would make it again. */
export type Reversal = () => Promise<Reversal>;

/** Where a change can be seen. `leadsTo` is the address afterwards, if the change makes another. */
export type Scene = { address?: string; leadsTo?(key: string): string };

type Step = {
    /** The address that shows the outcome of this step, and that of its opposite. */
    address: string;
    opposite: string;
    isTyped?: boolean;
} & ({ file: string; patches: Patch[] } | { reversal: Reversal });

type History = { undo: Step[]; redo: Step[] };

const MOST_KEPT = 200;
const STORED = "wilco.1.graph.history";

// Each tab has its own, which outlasts a reload.
function recallHistory(): History {
    try {
        return JSON.parse(sessionStorage.getItem(STORED) ?? "") as History;
    } catch {
        return { undo: [], redo: [] };
    }
}

export const history = createStore(recallHistory());

// If there is no room for all, the latest steps are kept.
function setHistory(next: History): void {
    history.set(next);
    for (let most = MOST_KEPT; most > 0; most >>= 1) {
        const kept = (steps: Step[]) => steps.filter((step) => "patches" in step).slice(-most);
        try {
            sessionStorage.removeItem(STORED);
            sessionStorage.setItem(
                STORED,
                JSON.stringify({ undo: kept(next.undo), redo: kept(next.redo) }),
            );
            return;
        } catch {}
    }
}

let last: Promise<unknown> = Promise.resolve();

export function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = last.then(work);
    last = result.catch(() => undefined);
    return result;
}

export const currentAddress = () => location.pathname + location.search;

/** A request that failed like this may succeed later, or may have succeeded unheard. */
export const isUnanswered = (error: unknown) =>
    error instanceof ApiError && [0, 502, 503, 504].includes(error.status);

function push(step: Step): void {
    setHistory({ undo: [...history.get().undo, step].slice(-MOST_KEPT), redo: [] });
}

export function record(reversal: Reversal): void {
    push({ reversal, address: currentAddress(), opposite: currentAddress() });
}

const post = (body: Wish & { trial?: true }, signal?: AbortSignal) =>
    request<Edited>("POST", "/graph/edits", { body, signal });

const pause = (milliseconds = 0) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Reads the views again, and waits until they are drawn. */
async function catchUp(): Promise<void> {
    const start = Date.now();
    await refresh("/graph");
    // The studio's own announcement of the change may have started a reading afresh.
    const isBehind = () =>
        queryClient.isFetching({
            predicate: ({ queryKey, state }) =>
                String(queryKey[0]).startsWith("/graph") && state.dataUpdatedAt < start,
        });
    while (isBehind()) {
        await pause(10);
    }
    await pause();
}

/** Resolves, once the views show the change, to the keys of its rows. */
export function editRows(wish: Wish, scene: Scene = {}): Promise<string[]> {
    const { address = currentAddress(), leadsTo } = scene;
    return inTurn(async () => {
        const { keys, undo: patches } = await post(wish);
        if (patches.length > 0) {
            const opposite = leadsTo?.(keys[0] ?? "") ?? address;
            push({ file: wish.file, patches, address, opposite, isTyped: wish.action === "type" });
        }
        await catchUp();
        return keys;
    });
}

/** The same for one row. The key is empty if the change leaves none. */
export async function edit(wish: Wish, scene?: Scene): Promise<string> {
    return (await editRows(wish, scene))[0] ?? "";
}

/** For a change that has no field of its own in which to show a refusal. */
export function editOrSay(wish: Wish): Promise<string | undefined> {
    return edit(wish).catch((error) => void toastError(error));
}

/** What would come of this change. Nothing is written. */
export const foresee = (wish: Wish, signal: AbortSignal) => post({ ...wish, trial: true }, signal);

// The box that an address starts at makes no other view.
const viewOf = (address: string) => address.replace(/\?node=.*/, "");

/** `patches` lead back from the text as it now is. */
function showChange(file: string, patches: Patch[]): void {
    const patch = patches.find((one) => one.file === file) ?? patches[0];
    const hunk = patch?.hunks.findLast(({ removed }) => removed.length > 0) ?? patch?.hunks[0];
    if (patch && hunk) {
        const line = Math.max(1, hunk.line + hunk.removed.findIndex((text) => text.trim() !== ""));
        cursor.set({ file: patch.file, line, by: "link" });
    }
}

/** Goes to where the step can be seen, takes it, and gives its opposite. */
async function take(step: Step, direction: keyof History): Promise<Step> {
    const turned = { ...step, address: step.opposite, opposite: step.address };
    const reply =
        "patches" in step
            ? await post({ action: "patch", file: step.file, patches: step.patches })
            : undefined;
    if (![step.address, step.opposite].some((at) => viewOf(at) === viewOf(currentAddress()))) {
        toast(`${direction === "undo" ? "Undid" : "Redid"} a change that you made here.`);
    }
    if (viewOf(step.address) !== viewOf(currentAddress())) {
        navigate(viewOf(step.address));
    }
    if (step.isTyped) {
        remember("graph.side", "text");
    }
    if (!("patches" in step)) {
        return { ...turned, reversal: await step.reversal() };
    }
    const patches = reply?.undo ?? [];
    // The view that was gone to reads the story only once it is drawn.
    await pause();
    await catchUp();
    showChange(step.file, patches);
    return { ...turned, file: step.file, patches };
}

export function travel(direction: keyof History): void {
    const other = direction === "undo" ? "redo" : "undo";
    const forget = () =>
        setHistory({ ...history.get(), [direction]: history.get()[direction].slice(0, -1) });
    inTurn(async () => {
        const step = history.get()[direction].at(-1);
        if (!step) {
            return;
        }
        // A step that can no longer be taken must not block those before it.
        const opposite = await take(step, direction).catch((error) => {
            if (error instanceof ApiError && [409, 422].includes(error.status)) {
                forget();
                throw new Error(`that step was passed over: ${error.message}`);
            }
            throw error;
        });
        forget();
        setHistory({ ...history.get(), [other]: [...history.get()[other], opposite] });
    }).catch(toastError);
}
