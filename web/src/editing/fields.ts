// The fields of a line that a writer edits.
import { route, withQuery } from "../api/client";
import { write } from "../api/queries";
import type { Line } from "../api/types";
import type { Target } from "./useEdit";

export type FieldName = "text" | "direction" | "notes" | "tags";

export const fieldLabels = { text: "Text", direction: "Direction", notes: "Notes", tags: "Tags" };

export const splitTags = (text: string): string[] =>
    text
        .split(/[\s,]+/)
        .map((tag) => tag.replace(/^#/, ""))
        .filter(Boolean);

export function fieldTarget(name: FieldName): Target {
    const text = (line: Line) => (name === "tags" ? line.tags.join(" ") : line[name]);
    return {
        name,
        label: fieldLabels[name],
        href: (line) => withQuery("/lines", { line: line.id }),
        text,
        basis: text,
        version: (line) => line.version,
        send: (line, typed, version) =>
            write(
                "PATCH",
                route`/lines/${line.id}`,
                { version, [name]: name === "tags" ? splitTags(typed) : typed },
                { language: line.translation?.language },
            ),
    };
}
