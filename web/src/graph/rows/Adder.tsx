// The buttons that add a row at the end of a block.
import { ClipboardPaste } from "lucide-react";
import type { ReactNode } from "react";
import { flatten } from "../story";
import type { Box, Row } from "../types";
import { copied } from "./clipboard";
import { addRow } from "./drafts";
import { pasteRows } from "./picking";

const IN_TALK = { Line: "line", Choice: "choice", Set: "set ", If: "if ", More: "" };
const STARTS: Record<string, Record<string, string>> = {
    goal: { Story: "story ", Reaction: "reaction " },
    story: { Line: "line", Act: "act ", Reaction: "reaction ", More: "" },
    task: { Line: "line", Act: "act ", Reaction: "reaction ", More: "" },
    reaction: { Line: "line", Act: "act ", More: "" },
    action: { Until: "until ", Needs: "needs ", Then: "then" },
};

export function Adder({ box, row, children }: { box: Box; row: Row; children?: ReactNode }) {
    const speaker = () => flatten(row).findLast(({ kind }) => kind === "line")?.fields?.speaker;
    const script = copied.use();
    const isTaken = (start: string) =>
        /^(until|then)/.test(start) && row.rows?.some(({ kind }) => kind === start.trim());
    const starts = Object.entries(STARTS[row.kind] ?? IN_TALK).filter(
        ([, start]) => !isTaken(start),
    );
    return (
        <div className="adder nodrag">
            {starts.map(([label, start]) => (
                <button
                    key={label}
                    type="button"
                    aria-label={`Add: ${label}`}
                    onClick={() => addRow(box, row.key, "inside", start, { speaker: speaker() })}
                >
                    + {label}
                </button>
            ))}
            {script && !/^node /m.test(script) && (
                <button
                    type="button"
                    aria-label="Paste rows here"
                    title="Paste rows here"
                    onClick={() =>
                        pasteRows(script, { file: box.file, key: row.key, place: "inside" })
                    }
                >
                    <ClipboardPaste />
                </button>
            )}
            {children}
        </div>
    );
}
