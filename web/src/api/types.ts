// The API's shapes, as src/studio/api/shapes.c declares them.
export type Role = "admin" | "writer" | "translator" | "voice" | "viewer";
export type Account = { name: string; role: Role; languages: string[] };
export type Session = { accounts: boolean; account?: Account };
export type Token = { id: number; name: string; account: string; created: number };

export type Problem = {
    severity: "error" | "warning" | "note";
    code: string;
    message: string;
    fix?: string;
    file?: string;
    line?: number;
    column?: number;
    end_line?: number;
    end_column?: number;
    excerpt?: string;
    related_file?: string;
    related_line?: number;
};

export type Count = { name: string; lines: number };
export type Story = {
    name: string;
    source_language: string;
    languages: string[];
    lines: number;
    errors: number;
    warnings: number;
    speakers: Count[];
    voices: Count[];
    sections: Count[];
    tags: Count[];
    files: (Count & { broken: boolean; foreign: boolean })[];
};

export type Edit = { kind: "same" | "removed" | "added"; text: string };
export type TranslationState = "missing" | "draft" | "stale" | "approved";
export type Translation = {
    language: string;
    version: string;
    text: string;
    state: TranslationState;
    source_diff?: Edit[];
};
export type Suggestion = { id: string; source: string; text: string; likeness: number };

export type VoiceState = "missing" | "stale" | "scratch" | "final";
export type MarkKind = "none" | "good" | "again" | "skip";
export type Mark = { mark: MarkKind; note: string; author: string; time: number };
export type Voice = {
    voice: string;
    language: string;
    state: VoiceState;
    takes: number;
    audio?: string;
    milliseconds?: number;
    mark?: Mark;
};
export type Take = {
    language: string;
    voice: string;
    number: number;
    chosen: boolean;
    state: VoiceState;
    words: string;
    milliseconds: number;
    audio: string;
};

export type Line = {
    id: string;
    version: string;
    kind: "line" | "choice" | "caption" | "phrase" | "name";
    speaker: string;
    text: string;
    direction: string;
    notes: string;
    tags: string[];
    section: string;
    file: string;
    line: number;
    words: number;
    wired: boolean;
    stamped: boolean;
    locked?: "broken" | "foreign" | "name";
    cue?: { id: string; speaker: string; text: string };
    comments: number;
    recorded?: VoiceState;
    voices: Voice[];
    translated: Record<string, TranslationState>;
    translation?: Translation;
};
export type LinePage = { total: number; offset: number; lines: Line[] };
export type ScriptRow = { depth: number; script: string; here: boolean; line?: Line };
export type Use = {
    section: string;
    file: string;
    line: number;
    reuse: boolean;
    rows: ScriptRow[];
};

export type Change = {
    number: number;
    id: string;
    language?: string;
    action: "found" | "added" | "changed" | "deleted" | "restored";
    author?: string;
    time: number;
    speaker: string;
    text: string;
    direction: string;
    notes: string;
    tags: string[];
    draft: boolean;
    changed: string[];
    diff: Edit[];
};
export type Comment = {
    id: number;
    line: string;
    language?: string;
    author: string;
    time: number;
    text: string;
    resolved: boolean;
};
export type List = { id: number; name: string; author: string; created: number; lines: number };

export type ScreenplayLine = Pick<Line, "section" | "speaker" | "text" | "direction" | "notes"> & {
    kind: "line" | "choice";
    depth: number;
};
export type Screenplay = {
    file: string;
    script: string;
    sections: string[];
    new_speakers: string[];
    lines: ScreenplayLine[];
    problems: Problem[];
};

export type Tally = { lines: number; words: number };
export type Progress = {
    name: string;
    written: Tally;
    wired: Tally;
    recorded: Record<VoiceState, Tally>;
    translated: Record<string, Record<TranslationState, Tally>>;
};

export type Conflict = { id: string; line: number; mine: string; theirs: string };

export type Refusal = {
    code: string;
    message: string;
    problems?: Problem[];
    current?: Line;
    conflicts?: Line[];
    text_conflicts?: Conflict[];
    merged?: { was: string; script: string };
    suggestion?: string;
    diff?: Edit[];
};
