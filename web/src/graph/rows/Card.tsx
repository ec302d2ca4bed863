// A declaration as a box in a column: a rule, a goal, a task or an action.
import type { ReactNode } from "react";
import type { Box } from "../types";
import { BoxBody, useEditable } from "./BoxBody";
import { BelowHeading, RowLine } from "./Rows";

export function Card({ box, children }: { box: Box; children?: ReactNode }) {
    const editable = useEditable(box);
    return (
        <article className="box" data-kind={box.row.kind} data-id={box.id} data-file={box.file}>
            <header>
                <div className="grow">
                    <RowLine box={box} row={box.row} editable={editable} />
                </div>
                <span className="muted small source">
                    {box.file}:{box.row.line}
                    {box.locked && " · read-only"}
                </span>
            </header>
            <BelowHeading box={box} editable={editable} />
            {children}
            <BoxBody box={box} />
        </article>
    );
}
