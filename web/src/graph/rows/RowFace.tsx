// What a row says, when nobody is typing in it.
import { ArrowRight } from "lucide-react";
import { Speaker } from "../../ui/Speaker";
import { withoutId } from "../story";
import type { Row } from "../types";

/** A statement as it is written, with its first word set off and without its id. */
export function Statement({ script }: { script: string }) {
    const shown = withoutId(script);
    const keyword = /^\w*/.exec(shown)?.[0] ?? "";
    return (
        <code>
            <b>{keyword}</b>
            {shown.slice(keyword.length)}
        </code>
    );
}

export function RowFace({ row }: { row: Row }) {
    const { kind, fields, script } = row;
    if (kind === "goto") {
        return (
            <span className="jump">
                <ArrowRight aria-label="goto" /> {script.replace(/^goto\s+/, "")}
            </span>
        );
    }
    if (!fields) {
        return <Statement script={script} />;
    }
    const { speaker, direction, text, test, options, tags } = fields;
    return (
        <>
            {speaker && <Speaker speaker={speaker} />}
            {kind === "caption" && <Statement script="caption" />}
            {direction && <i className="muted"> ({direction})</i>}{" "}
            <span className="said">{text}</span>{" "}
            {test && <span className="chip test">if {test}</span>}{" "}
            {options && <span className="chip">{options}</span>}{" "}
            {tags && <span className="chip">{tags}</span>}
        </>
    );
}
