// All of a box below its heading.
import type { ReactNode } from "react";
import { useCan } from "../../shell/studio";
import { flatten } from "../story";
import type { Box } from "../types";
import { Adder } from "./Adder";
import { DraftRow } from "./DraftRow";
import { drafts } from "./drafts";
import { Rows } from "./Rows";

export const useEditable = ({ locked }: Pick<Box, "locked">) => useCan().write && !locked;

/** `children` stand beside the buttons that add rows. */
export function BoxBody({ box, children }: { box: Box; children?: ReactNode }) {
    const editable = useEditable(box);
    // Someone else has changed or deleted the rows that these were typed in.
    const strays = drafts
        .use()
        .filter(({ file, box: key }) => file === box.file && key === box.row.key)
        .filter(({ key }) => !flatten(box.row).some((row) => row.key === key));
    return (
        <>
            <Rows box={box} row={box.row} editable={editable} />
            {editable &&
                strays.map((draft) => (
                    <DraftRow key={draft.key + draft.place} box={box} draft={draft} />
                ))}
            {editable && (
                <Adder box={box} row={box.row}>
                    {children}
                </Adder>
            )}
        </>
    );
}
