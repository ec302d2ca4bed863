// A row while it is typed: its fields, what is wrong with it, and what can be done with it.
import { ArrowDown, ArrowUp, CornerDownRight, Link2, ListPlus, Trash2 } from "lucide-react";
import { type KeyboardEvent, useEffect, useState } from "react";
import { Button } from "../../ui/Button";
import { IconButton } from "../../ui/IconButton";
import { keyName } from "../../ui/keys";
import { Asides } from "../Asides";
import { flatten } from "../story";
import type { Box, Row } from "../types";
import { DraftFields } from "./DraftFields";
import { addRow, closeDraft, type Draft, reviseDraft, sightingOf } from "./drafts";
import { Findings } from "./Findings";
import { linking } from "./LinkDialog";
import { moveRows, stepOf } from "./picking";
import { remove } from "./removing";
import { follow, keepMine, type Saved, saveDraft, typeAhead } from "./saving";
import { focusRow, holdsRows } from "./shown";
import { useForesight } from "./useForesight";

const INSTANT = /^(enter|exit|interrupted|at|then)\b/;
const JUMPS = /^(goto|call|start at)\b/;

/** Whoever spoke last, other than `speaker`: most talk goes back and forth. */
function listener(box: Box, speaker?: string): string | undefined {
    const speakers = flatten(box.row).flatMap(({ fields }) => fields?.speaker ?? []);
    return speakers.findLast((other) => other !== speaker) ?? speaker;
}

/** Notes the box as it is; and once the draft's row is gone from it, follows the row. */
function useAnchor(box: Box, draft: Draft): void {
    useEffect(() => {
        const seen = sightingOf(box, draft.key);
        if (!seen) {
            void follow(draft);
        } else if (!draft.seen) {
            reviseDraft(draft, { seen, box: seen.box });
        }
    }, [box, draft.key]);
}

type Props = { box: Box; draft: Draft; row?: Row };

export function DraftRow({ box, draft, row }: Props) {
    const findings = useForesight(draft);
    useAnchor(box, draft);
    const { file, kind, fields, conflict } = draft;
    const isTop = row === box.row;
    const opening = kind === "choice" ? "*" : (draft.script ?? "");
    const then =
        (next: (saved: Saved) => unknown, carriesOn = false) =>
        () =>
            saveDraft(draft, carriesOn).then((saved) => saved?.key && next(saved));
    const addBelow = then(({ key, more, speaker: last }) => {
        const speaker = listener(box, last ?? fields?.speaker);
        addRow(box, key, "after", fields ? kind : "", { speaker, text: more });
    }, true);
    const goOn = () => typeAhead(draft, listener(box, fields?.speaker)) || addBelow();
    const addInside = then(
        ({ key, more }) =>
            addRow(box, key, "inside", INSTANT.test(opening) ? "" : "line", {
                speaker: listener(box),
                text: more,
            }),
        true,
    );
    // A new row leads on to the next: beside a line or a choice, and inside an `if` or the like.
    function enter() {
        const stay = then(({ key }) => focusRow(key));
        const next = fields ? goOn : holdsRows(opening) ? addInside : stay;
        return draft.place ? next() : stay();
    }
    const link = then(({ key }) => linking.set({ file, key, box: draft.box }));
    function shift(direction: "ArrowUp" | "ArrowDown") {
        const stepFrom = (key: string) => stepOf({ file, keys: [key] }, direction);
        const move = then(({ key }) => {
            const target = stepFrom(key);
            return target && moveRows({ file, keys: [key] }, target);
        });
        return row && stepFrom(row.key) ? move : undefined;
    }
    const [up, down] = [shift("ArrowUp"), shift("ArrowDown")];
    const leave = () => (draft.touched ? draft.refusal || saveDraft(draft) : closeDraft(draft));
    function giveUp() {
        closeDraft(draft);
        focusRow(draft.key);
    }
    // The fields hide whatever someone else makes of the row while they are open.
    const [versions] = useState(row?.version ? { [row.key]: row.version } : undefined);
    function removeRow() {
        closeDraft(draft);
        return row && remove({ file, keys: [row.key], what: row.name ?? "the row", versions });
    }
    function press(event: KeyboardEvent) {
        const action = {
            Enter: enter,
            "Mod+Enter": holdsRows(opening) ? addInside : addBelow,
            Escape: giveUp,
            "Alt+ArrowUp": up,
            "Alt+ArrowDown": down,
        }[keyName(event)];
        const isOnButton = event.key === "Enter" && event.target instanceof HTMLButtonElement;
        if (action && !isOnButton && !event.defaultPrevented && !event.nativeEvent.isComposing) {
            event.preventDefault();
            void action();
        }
    }
    return (
        <form
            className="draft nodrag nopan nokey"
            onKeyDown={press}
            onBlur={({ currentTarget, relatedTarget }) => {
                if (!currentTarget.contains(relatedTarget) && document.hasFocus()) {
                    // A form that is drawn again elsewhere loses the keyboard too.
                    queueMicrotask(() => currentTarget.isConnected && leave());
                }
            }}
        >
            <DraftFields draft={draft} />
            {draft.ahead && <Asides texts={draft.ahead.map(({ text = "" }) => text)} />}
            {conflict || draft.refusal ? (
                <p className="finding error" role="alert">
                    {conflict?.message ?? draft.refusal}
                </p>
            ) : (
                <Findings findings={findings ?? row?.findings} file={file} />
            )}
            {conflict && (
                <div className="draft-tools choosing">
                    <Button onClick={() => keepMine(draft)}>Keep mine</Button>
                    <Button onClick={giveUp}>{conflict.theirs ? "Keep theirs" : "Discard"}</Button>
                </div>
            )}
            <div
                role="toolbar"
                hidden={!!conflict}
                className="draft-tools"
                onMouseDown={(event) => event.preventDefault()}
            >
                {!isTop && (
                    <IconButton icon={ListPlus} label="Add a row below" onClick={addBelow} />
                )}
                {holdsRows(opening) && (
                    <IconButton
                        icon={CornerDownRight}
                        label="Add a row inside"
                        onClick={addInside}
                    />
                )}
                {(holdsRows(opening) || JUMPS.test(opening)) && (
                    <IconButton icon={Link2} label="Link to…" onClick={link} />
                )}
                {up && <IconButton icon={ArrowUp} label="Move up" onClick={up} />}
                {down && <IconButton icon={ArrowDown} label="Move down" onClick={down} />}
                <IconButton icon={Trash2} label="Delete this row" onClick={removeRow} />
                <span className="grow" />
                <Button onClick={() => saveDraft(draft)}>Done</Button>
            </div>
        </form>
    );
}
