// What every view of the graph shares: the story's tree, and the line that is being looked at.
import { useApi } from "../api/queries";
import { createStore } from "../ui/store";
import type { Row, Tally, Tree } from "./types";

const NOTHING: Tree = { files: [], events: [], whens: { rules: 0 }, names: [] };

/** The graph and the text each follow the cursor when the other, or a link, has moved it. */
export const cursor = createStore<
    { file: string; line: number; by: "graph" | "text" | "link" } | undefined
>(undefined);

export function useTree(): Tree {
    return useApi<Tree>("/graph").data ?? NOTHING;
}

/** Where something new goes, unless it is said otherwise. */
export function defaultScript({ files }: Tree): string {
    const scripts = files.filter(({ locked }) => !locked).map(({ name }) => name);
    return scripts.find((name) => name === cursor.get()?.file) ?? scripts[0] ?? "story.wilco";
}

/** A row and all that it holds, in order. */
export function flatten(row: Row): Row[] {
    return [row, ...(row.rows ?? []).flatMap(flatten)];
}

/** A statement without its id, which the studio keeps. */
export const withoutId = (script: string) =>
    script.replace(/(?:, id [\w.-]+| \[id [\w.-]+\]|(?<=\[)id [\w.-]+, )(?=[^"]*$)/, "");

export function tallyOf(row: Row): Tally {
    const findings = flatten(row).flatMap((inner) => inner.findings ?? []);
    const errors = findings.filter(({ severity }) => severity === "error").length;
    return { errors, warnings: findings.length - errors };
}

/** The class of a box that holds a finding. */
export function toneOf(of: Row | Tally): string {
    const { errors, warnings } = "key" in of ? tallyOf(of) : of;
    return errors ? "has-errors" : warnings ? "has-warnings" : "";
}

/** Nothing that plays may take the view away from a row that is being typed in. */
export const isTyping = () =>
    document.activeElement?.closest(".box :is(input, textarea), .cm-editor") != null;
