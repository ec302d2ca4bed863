// The debugger's run. The studio plays it; the page keeps its commands, and so can make it again.
import { ApiError, request, sentence } from "../../api/client";
import { createStore } from "../../ui/store";
import { lights, lightsOf } from "./lights";
import type { Run, Step } from "./types";

// Each line plays until the page says `next`.
const OPENING = ["step on"];

/** `ahead` are commands still to be stepped through: those of a recording, or stepped back over. */
type Session = { run?: Run; ahead: string[]; error?: string };

export const session = createStore<Session>({ ahead: [] });
/** The newest line or menu, and the conversation that it is in. */
export const playing = createStore<{ id: string; conversation?: string } | undefined>(undefined);

export const commandsOf = (steps: Step[]) =>
    steps.map(({ command }) => command).filter((command) => command && command !== "reload");

function show(run: Run | undefined, ahead: string[]): void {
    const { lines = [], menus = [], actors = [] } = run?.state ?? {};
    const newest = lines.at(-1) ?? menus.at(-1);
    const stack = actors.find(({ name }) => name === newest?.who)?.stack;
    const level = stack?.findLast(({ kind, suspended }) => kind === "conversation" && !suspended);
    session.set({ run, ahead });
    lights.set(run ? lightsOf(run) : new Map());
    playing.set(newest && { id: newest.id, conversation: level?.name.split(".")[0] });
}

let last = Promise.resolve();

function inTurn(work: () => Promise<void>): Promise<void> {
    last = last.then(work).catch((error) => {
        session.set({ ...session.get(), error: sentence(error) });
    });
    return last;
}

async function replay(commands: string[], ahead: string[]): Promise<void> {
    const old = session.get().run;
    show(await request<Run>("POST", "/runs", { body: { commands } }), ahead);
    if (old) {
        request("DELETE", `/runs/${old.id}`).catch(() => undefined);
    }
}

/** Lines at the story's very start are over before any command, so then it starts once more. */
async function begin(): Promise<void> {
    await replay(OPENING, []);
    if (session.get().run?.steps[0]?.entries.some(({ kind }) => kind === "line")) {
        await replay([...OPENING, "restart"], []);
    }
}

export const restart = () => inTurn(begin);

/** How many of the first steps only set the run up. */
export const openingOf = (steps: Step[]) => (steps[2]?.command === "restart" ? 2 : 0);

/** Goes back to just after that step, in the story as it is now. */
export function stepBack(index: number): Promise<void> {
    return inTurn(() => {
        const { run, ahead } = session.get();
        const steps = run?.steps ?? [];
        const undone = commandsOf(steps.slice(index + 1));
        return replay(commandsOf(steps.slice(0, index + 1)), [...undone, ...ahead]);
    });
}

/** With no commands, only catches up with an edit. */
export function send(...commands: string[]): Promise<void> {
    return inTurn(async () => {
        const { run, ahead: planned } = session.get();
        const follows = commands.every((command, index) => command === planned[index]);
        const ahead = follows ? planned.slice(commands.length) : [];
        if (!run) {
            return begin();
        }
        try {
            const next = await request<Run>("POST", `/runs/${run.id}/commands`, {
                body: { commands },
            });
            if (next.steps.length > 0) {
                show({ ...next, steps: [...run.steps, ...next.steps] }, ahead);
            }
        } catch (error) {
            if (!(error instanceof ApiError && error.status === 404)) {
                throw error;
            }
            await replay([...commandsOf(run.steps), ...commands], ahead);
        }
    });
}

export function openRun(body: Blob): Promise<void> {
    return inTurn(async () => {
        const read = await request<{ runs: { commands: string[] }[] }>(
            "POST",
            "/transcripts/read",
            { body },
        );
        await replay([], read.runs[0]?.commands ?? []);
    });
}

export function dim(): void {
    lights.set(new Map());
    playing.set(undefined);
}

export function relight(): void {
    const { run, ahead } = session.get();
    show(run, ahead);
}
