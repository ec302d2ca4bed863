// What the debugger's routes give.
export type Entry = {
    kind: string;
    text: string;
    label?: string;
    who?: string;
    to?: string;
    event?: string;
    score?: number;
    id?: string;
    file?: string;
    line?: number;
    audio?: string;
    script?: string;
};
export type Step = { command: string; entries: Entry[] };

export type Pending = {
    who: string;
    id: string;
    text: string;
    milliseconds: number;
    choices: { text: string; enabled: boolean }[];
};
export type Level = {
    kind: string;
    name: string;
    text: string;
    at: string;
    suspended: boolean;
    file: string;
    line: number;
};
export type Actor = { name: string; present: boolean; talking: boolean; stack: Level[] };
export type Fact = { name: string; value: string; values: string[] };

export type State = {
    seconds: number;
    timer?: number;
    lines: Pending[];
    menus: Pending[];
    actions: Pending[];
    moves: { command: string; caption: string }[];
    facts: Fact[];
    actors: Actor[];
};
export type Run = { id: number; steps: Step[]; state: State };
export type RunToOpen = {
    commands: string[];
    code?: string;
    message?: string;
    script?: string;
    file?: string;
    line?: number;
};
