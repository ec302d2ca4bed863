// The line that declares an event or a fact.
import { useEditable } from "../rows/BoxBody";
import { BelowHeading, RowLine } from "../rows/Rows";
import type { Box } from "../types";

export function Declaration({ box }: { box: Box }) {
    const editable = useEditable(box);
    return (
        <div className="box declaration">
            <RowLine box={box} row={box.row} editable={editable} />
            <BelowHeading box={box} editable={editable} />
        </div>
    );
}
