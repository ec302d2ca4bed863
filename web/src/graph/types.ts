// What the graph's routes give and take. docs/graph-editor.md says what the fields mean.
import type { Problem } from "../api/types";

export type { Conflict } from "../api/types";

export type Finding = Problem & { remedies?: string[] };
export type Locked = "broken" | "foreign";
export type Tally = { errors?: number; warnings?: number };
export type Branch = Tally & { name: string; locked?: Locked; branches?: Branch[] };
export type Name = Tally & { name: string; sort: string };
export type Rules = Tally & { rules: number };
export type Tree = {
    files: Branch[];
    events: (Rules & { name: string })[];
    whens: Rules;
    names: Name[];
};

export type Field = "speaker" | "test" | "options" | "direction" | "text" | "tags";
export type Fields = Partial<Record<Field, string>>;

export type Row = {
    key: string;
    version?: string;
    kind: string;
    line: number;
    script: string;
    id?: string;
    name?: string;
    event?: string;
    target?: string;
    callee?: Use;
    fields?: Fields;
    comments?: string[];
    remarks?: string[];
    findings?: Finding[];
    rows?: Row[];
};

/** A row that stands by itself, with the file that it is written in. */
export type Box = {
    id: string;
    row: Row;
    file: string;
    locked?: Locked;
    score?: number;
    tests?: string[];
    owner?: string;
};

export type Spot = { x: number; y: number; collapsed?: boolean };
export type CanvasBox = Partial<Spot> & (Box | { id: string; elsewhere: string });
export type Conversation = { name: string; file: string; locked?: Locked; boxes: CanvasBox[] };
export type Use = {
    within: string;
    name: string;
    file: string;
    line: number;
    script: string;
    text?: string;
};
export type FileText = {
    file: string;
    locked?: Locked;
    text: string;
    findings: Finding[];
    conversations: { name: string; first: number; last: number }[];
};

export type Place = "before" | "after" | "inside";
export type Keep = "mine" | "theirs" | "both";
export type Patch = { file: string; hunks: { line: number; removed: string[] }[] };
export type Wish = {
    action:
        | "insert"
        | "paste"
        | "change"
        | "remove"
        | "move"
        | "link"
        | "add_node"
        | "rename"
        | "type"
        | "patch";
    file: string;
    key?: string;
    keys?: string[];
    versions?: Record<string, string>;
    was?: string;
    place?: Place;
    script?: string;
    fields?: Fields;
    to?: string;
    to_file?: string;
    name?: string;
    linked?: boolean;
    keep_links?: boolean;
    keep?: Record<string, Keep>;
    patches?: Patch[];
};
export type Edited = { keys: string[]; undo: Patch[]; findings: Finding[] };
