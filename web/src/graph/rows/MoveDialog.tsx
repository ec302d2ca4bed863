// Moves rows to a box or under a choice that is picked from a list.
import { Dialog } from "../../ui/Dialog";
import { Picker } from "../../ui/Picker";
import type { Box, Row } from "../types";
import { count, moveRows, type Picked } from "./picking";
import { holdsRows, shownBoxes } from "./shown";

const titleOf = ({ name, fields, script }: Row) => name ?? fields?.text ?? script;

export function MoveDialog({ rows, onClose }: { rows: Picked; onClose(): void }) {
    const holders = (row: Row): Row[] =>
        (row.rows ?? [])
            .filter(({ key, script }) => holdsRows(script) && !rows.keys.includes(key))
            .flatMap((inner) => [inner, ...holders(inner)]);
    const option = ({ file, row: top }: Box, row: Row) => ({
        label: titleOf(row),
        hint: `${row === top ? row.kind : `in ${titleOf(top)}`}, line ${row.line}`,
        pick: () => moveRows(rows, { file, key: row.key, place: "inside" }),
    });
    const options = shownBoxes()
        .filter(({ locked }) => !locked)
        .flatMap((box) => [box.row, ...holders(box.row)].map((row) => option(box, row)));
    return (
        <Dialog title={`Move ${count(rows)} to`} onClose={onClose}>
            <Picker label="Box or choice" options={options} onDone={onClose} />
        </Dialog>
    );
}
