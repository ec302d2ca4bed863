// The debugger's run. The studio plays it; the page keeps its commands, and so can make it again.
import { ApiError, request, sentence } from "../../api/client";
import { createStore } from "../../ui/store";
import { lights, lightsOf } from "./lights";
import type { Run, RunToOpen, Step } from "./types";
import { waitFor } from "./words";

// Each line plays until the page says `next`.
const STEPPING = "step on";
// These leave the story where it is, so what was to follow still can.
const HARMLESS = /^(lang|get|peek|why|state)\b/;
// With these a recording or a finding begins, before anything happens.
const SETTING_UP = /^(begin|lang|seed|load hex|start|restart|step on)\b/;

/** A file of someone else's runs, and which of them is being stepped through. */
export type Opened = { name: string; runs: RunToOpen[]; index: number };

type Session = {
    run?: Run;
    /** Commands still to be stepped through: those of an opened run, or stepped back over. */
    ahead: string[];
    opened?: Opened;
    /** The facts to which the last commands gave another value. */
    changed?: Set<string>;
    error?: string;
};

export const session = createStore<Session>({ ahead: [] });
/** The newest line or menu, and the conversation that it is in. */
export const playing = createStore<{ id: string; conversation?: string } | undefined>(undefined);

export const commandsOf = (steps: Step[]) =>
    steps.map(({ command }) => command).filter((command) => command && command !== "reload");

/** Undefined for the story's own. */
export const languageOf = (run?: Run) =>
    run?.steps
        .findLast(
            ({ command, entries }) =>
                command.startsWith("lang ") && !entries.some(({ kind }) => kind === "problem"),
        )
        ?.command.slice("lang ".length);

let isShown = false;

function light(run: Run | undefined): void {
    const { lines = [], menus = [], actors = [] } = run?.state ?? {};
    const newest = lines.at(-1) ?? menus.at(-1);
    const stack = actors.find(({ name }) => name === newest?.who)?.stack;
    const level = stack?.findLast(({ kind, suspended }) => kind === "conversation" && !suspended);
    lights.set(run ? lightsOf(run) : new Map());
    playing.set(newest && { id: newest.id, conversation: level?.name.split(".")[0] });
}

/** The graph lights up only while the debugger is shown. */
export function setShown(shown: boolean): void {
    isShown = shown;
    light(shown ? session.get().run : undefined);
}

function show(run: Run, ahead: string[], opened: Opened | undefined): void {
    const before = session.get().run;
    const old = new Map(before?.state.facts.map(({ name, value }) => [name, value]));
    const changed = run.state.facts.filter(
        ({ name, value }) => run.id === before?.id && old.get(name) !== value,
    );
    session.set({ run, ahead, opened, changed: new Set(changed.map(({ name }) => name)) });
    light(isShown ? run : undefined);
}

let last = Promise.resolve();

function inTurn(work: () => Promise<void>): Promise<void> {
    last = last.then(work).catch((error) => {
        session.set({ ...session.get(), error: sentence(error) });
    });
    return last;
}

const start = (commands: string[]) => request<Run>("POST", "/runs", { body: { commands } });
const end = ({ id }: Run) => void request("DELETE", `/runs/${id}`).catch(() => undefined);

function replace(run: Run, ahead: string[], opened?: Opened): void {
    const old = session.get().run;
    show(run, ahead, opened);
    if (old) {
        end(old);
    }
}

/** Lines at the story's very start are over before any command, so then it starts once more. */
async function begin(): Promise<void> {
    const language = languageOf(session.get().run);
    const opening = language ? [STEPPING, `lang ${language}`] : [STEPPING];
    let run = await start(opening);
    if (run.steps[0]?.entries.some(({ kind }) => kind === "line")) {
        end(run);
        run = await start([...opening, "restart"]);
    }
    replace(run, []);
}

export const restart = () => inTurn(begin);

/** How many of the first steps are of a start that was made again. */
export function openingOf(steps: Step[]): number {
    const first = steps.findIndex(({ command }) => !/^(|step on|lang .*)$/.test(command));
    return /^(restart$|begin )/.test(steps[first]?.command ?? "") ? first : 0;
}

/** Goes back to just after that step, in the story as it is now. */
export function stepBack(index: number): Promise<void> {
    return inTurn(async () => {
        const { run, ahead, opened } = session.get();
        const steps = run?.steps ?? [];
        const undone = commandsOf(steps.slice(index + 1));
        replace(await start(commandsOf(steps.slice(0, index + 1))), [...undone, ...ahead], opened);
    });
}

async function play(commands: string[]): Promise<void> {
    const { run, ahead: planned, opened } = session.get();
    if (!run) {
        return begin();
    }
    const follows = commands.every((command, index) => command === planned[index]);
    const isHarmless = commands.every((command) => HARMLESS.test(command));
    const ahead = follows ? planned.slice(commands.length) : isHarmless ? planned : [];
    try {
        const next = await request<Run>("POST", `/runs/${run.id}/commands`, { body: { commands } });
        if (next.steps.length > 0) {
            show({ ...next, steps: [...run.steps, ...next.steps] }, ahead, opened);
        }
    } catch (error) {
        if (!(error instanceof ApiError && error.status === 404)) {
            throw error;
        }
        replace(await start([...commandsOf(run.steps), ...commands]), ahead, opened);
    }
}

/** With no commands, only catches up with an edit. */
export const send = (...commands: string[]) => inTurn(() => play(commands));

/** A wait in which several things happen is taken one timer at a time. */
function splitWait({ run, ahead }: Session): string[] {
    const seconds = Number(/^wait ([\d.]+)s$/.exec(ahead[0] ?? "")?.[1]);
    const timer = run?.state.timer ?? 0;
    return timer > 0 && timer < seconds
        ? [waitFor(timer), waitFor(seconds - timer), ...ahead.slice(1)]
        : ahead;
}

/** Takes the step that is ahead once its turn comes, however fast the key is pressed. */
export function stepOn(): Promise<void> {
    return inTurn(() => {
        const ahead = splitWait(session.get());
        session.set({ ...session.get(), ahead });
        return play(ahead.slice(0, 1));
    });
}

export const stepToEnd = () => inTurn(() => play(session.get().ahead));

/** Ends the line that was playing in `run`, unless something else has happened since. */
export const finishLine = (run: Run) =>
    inTurn(async () => (session.get().run === run ? play(["next"]) : undefined));

async function open(opened: Opened): Promise<void> {
    const ahead = [...(opened.runs[opened.index]?.commands ?? [])];
    const first = ahead.findIndex((command) => !SETTING_UP.test(command));
    const setting = ahead.splice(0, first < 0 ? ahead.length : first);
    replace(await start(setting), ahead, opened);
}

export const openRun = (opened: Opened) => inTurn(() => open(opened));

export function openFile(body: File): Promise<void> {
    return inTurn(async () => {
        const { runs } = await request<{ runs: RunToOpen[] }>("POST", "/transcripts/read", {
            body,
        });
        const index = Math.max(
            0,
            runs.findIndex(({ commands }) => commands.length > 0),
        );
        await open({ name: body.name, runs, index });
    });
}
