// The rows of a box, nested as they are in the script.
import { ArrowUpRight, GripVertical } from "lucide-react";
import { type CSSProperties, createContext, type MouseEvent, type PointerEvent, use } from "react";
import { Link } from "wouter";
import { useCan } from "../../shell/studio";
import { speakerColour } from "../../ui/colours";
import { Asides } from "../Asides";
import { boxAddress, eventAddress } from "../addresses";
import { goToUse } from "../jumps";
import { lightOf, lights } from "../play/lights";
import { Standing } from "../play/Standing";
import { cursor } from "../story";
import type { Box, Place, Row, Use } from "../types";
import { Adder } from "./Adder";
import { DraftRow } from "./DraftRow";
import { changeRow, drafts, sameSpot } from "./drafts";
import { dragRows } from "./dragging";
import { Findings } from "./Findings";
import { extend, picked, toggle } from "./picking";
import { RowFace } from "./RowFace";
import { isBranch } from "./shown";

/** On a canvas, starts a link from a row. Elsewhere there is none, and jumps are addresses. */
export const StartLink = createContext<
    ((event: PointerEvent, box: Box, row: Row) => void) | undefined
>(undefined);

type Props = { box: Box; row: Row; editable: boolean };

export function Port({ box, row, editable }: Props) {
    const startLink = use(StartLink);
    return startLink && (editable || row.target) ? (
        <span
            className={`port nodrag nopan ${row.target ? "linked" : ""}`}
            data-port={row.key}
            title={editable ? "Drag to a box, or to an empty place for a new node" : undefined}
            onPointerDown={editable ? (event) => startLink(event, box, row) : undefined}
        />
    ) : null;
}

function Callee({ use: callee }: { use: Use }) {
    return (
        <button
            type="button"
            className="follow nodrag"
            aria-label={`Go to ${callee.script}`}
            onClick={() => goToUse(callee)}
        >
            <ArrowUpRight />
        </button>
    );
}

/** One that has been typed in stays even if someone breaks the file meanwhile. */
function useDraft({ box, row, editable }: Props, place?: Place) {
    const spot = { file: box.file, key: row.key, place };
    const { write } = useCan();
    return drafts
        .use()
        .find((draft) => sameSpot(spot, draft) && (editable || (write && draft.touched)));
}

/** The `if` or the like that an `else` belongs to, and goes wherever that does. */
const trunkOf = (rows: Row[], index: number): Row | undefined => {
    const row = rows[index];
    return row && isBranch(row) ? trunkOf(rows, index - 1) : row;
};

export function Rows({ box, row, editable }: Props) {
    const draft = useDraft({ box, row, editable }, "inside");
    const rows = row.rows ?? [];
    return (
        <ul className="rows">
            {rows.map((inner, index) => (
                <RowItem
                    key={inner.key}
                    box={box}
                    row={inner}
                    editable={editable}
                    trunk={trunkOf(rows, index)}
                />
            ))}
            {draft && (
                <li>
                    <DraftRow box={box} draft={draft} />
                </li>
            )}
        </ul>
    );
}

/** A row's own line: a button that opens it for typing, or its fields once it is open. */
export function RowLine({ box, row, editable }: Props) {
    const draft = useDraft({ box, row, editable });
    const at = cursor.use();
    const lit = lights.use();
    const isOnCanvas = use(StartLink) !== undefined;
    if (draft) {
        return <DraftRow box={box} draft={draft} row={row} />;
    }
    const light = lightOf(lit, box.file, row);
    const here = at?.file === box.file && at.line === row.line ? "here" : "";
    const isTop = row === box.row;
    const isOpenChoice = row.kind === "choice" && !row.rows?.at(-1)?.target;
    const address =
        (row.target && !isOnCanvas && boxAddress(row.target)) ||
        (row.event && (!isTop || isOnCanvas) && eventAddress(row.event));
    const drag = (press: PointerEvent) => editable && !isTop && dragRows(press, box.file, row.key);
    function select(event: MouseEvent) {
        // Or the canvas would select the box too.
        event.stopPropagation();
        if (event.shiftKey) {
            extend(box, row.key);
        } else {
            toggle(box.file, row.key);
        }
    }
    function open(event: MouseEvent) {
        const isOnGrip = (event.target as Element).closest(".grip");
        if (!isTop && (isOnGrip || event.shiftKey || event.ctrlKey || event.metaKey)) {
            return select(event);
        }
        picked.set(undefined);
        cursor.set({ file: box.file, line: row.line, by: "graph" });
        if (editable) {
            changeRow(box, row);
        }
    }
    return (
        <>
            {!isTop && <Asides texts={row.comments} />}
            <div className={`row-line ${here} ${light?.look ?? ""}`}>
                <button
                    type="button"
                    className={isTop ? "face" : "face nodrag nopan nokey"}
                    data-file={box.file}
                    data-key={row.key}
                    onPointerDown={drag}
                    onClick={open}
                >
                    {!isTop && (
                        <span className="grip" title="Click to select, or drag">
                            <GripVertical />
                        </span>
                    )}
                    <RowFace row={row} />
                </button>
                {light && light.actors.length > 0 && <Standing actors={light.actors} />}
                {row.callee && <Callee use={row.callee} />}
                {address && (
                    <Link
                        className="follow nodrag"
                        href={address}
                        aria-label={`Go to ${row.target ?? row.event}`}
                    >
                        <ArrowUpRight />
                    </Link>
                )}
                {(row.target || isOpenChoice) && <Port box={box} row={row} editable={editable} />}
            </div>
            {!isTop && <Asides texts={row.remarks} />}
            {!isTop && <Findings findings={row.findings} file={editable ? box.file : undefined} />}
        </>
    );
}

/** What belongs to a box's own row, but does not fit in its heading. */
export function BelowHeading({ box, editable }: Omit<Props, "row">) {
    const { comments = [], remarks = [], findings } = box.row;
    return (
        <>
            <Asides texts={[...comments, ...remarks]} />
            <Findings findings={findings} file={editable ? box.file : undefined} />
        </>
    );
}

function RowItem({ trunk, ...props }: Props & { trunk?: Row }) {
    const { box, row, editable } = props;
    const below = useDraft(props, "after");
    const chosen = picked.use();
    const isPicked =
        chosen?.file === box.file &&
        chosen.keys.some((key) => key === row.key || key === trunk?.key);
    const speaker = row.fields?.speaker;
    const isPart = row.kind === "story" || row.kind === "reaction";
    return (
        <>
            <li
                data-kind={row.kind}
                className={isPicked ? "picked" : undefined}
                style={
                    speaker ? ({ "--voice": speakerColour(speaker) } as CSSProperties) : undefined
                }
            >
                <RowLine {...props} />
                <Rows {...props} />
                {isPart && editable && <Adder box={box} row={row} />}
            </li>
            {below && (
                <li>
                    <DraftRow box={box} draft={below} />
                </li>
            )}
        </>
    );
}
