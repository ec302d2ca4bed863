// A row while it is typed: its fields, what is wrong with it, and what can be done with it.
import { ArrowDown, ArrowUp, CornerDownRight, Link2, ListPlus, Trash2 } from "lucide-react";
import type { KeyboardEvent } from "react";
import { Button } from "../../ui/Button";
import { IconButton } from "../../ui/IconButton";
import { keyName } from "../../ui/keys";
import { editOrSay } from "../edits";
import { flatten } from "../story";
import type { Box, Row } from "../types";
import { DraftFields } from "./DraftFields";
import { addRow, closeDraft, type Draft, wishOf } from "./drafts";
import { Findings } from "./Findings";
import { linking } from "./LinkDialog";
import { useSaving } from "./useSaving";

const HOLDS_ROWS = /^(\*|(if|elif|else|while|once|pick|group|enter|exit|interrupted|resumed|at)\b)/;
const JUMPS = /^(goto|call|start at)\b/;

/** Whoever spoke last, other than `speaker`: most talk goes back and forth. */
function listener(box: Box, speaker?: string): string | undefined {
    const speakers = flatten(box.row).flatMap(({ fields }) => fields?.speaker ?? []);
    return speakers.findLast((other) => other !== speaker) ?? speaker;
}

/** Gives the keyboard back to a row, once it is drawn. */
function focusRow(key: string): void {
    requestAnimationFrame(() => {
        if (document.activeElement === document.body) {
            document
                .querySelector<HTMLElement>(`[data-key="${CSS.escape(key)}"]`)
                ?.focus({ preventScroll: true });
        }
    });
}

type Props = { box: Box; draft: Draft; row?: Row; siblings?: Row[] };

export function DraftRow({ box, draft, row, siblings = [] }: Props) {
    const { findings, conflicts, save } = useSaving(draft);
    const { file, kind, fields } = draft;
    const isTop = row === box.row;
    const opening = kind === "choice" ? "*" : (draft.script ?? "");
    const then = (next: (key: string) => unknown) => () => save().then((key) => key && next(key));
    const addBelow = then((key) =>
        addRow(box, key, "after", fields ? kind : "", listener(box, fields?.speaker)),
    );
    const addInside = then((key) => addRow(box, key, "inside", "line", listener(box)));
    const link = then((key) => linking.set({ file, key, box: draft.box }));
    function shift(step: 1 | -1) {
        const to = row && siblings[siblings.indexOf(row) + step]?.key;
        const place = step > 0 ? "after" : "before";
        return to ? then((key) => editOrSay({ action: "move", file, key, to, place })) : undefined;
    }
    function remove() {
        closeDraft(draft);
        return row && editOrSay({ action: "remove", file, keys: [row.key] });
    }
    // Mine replaces theirs if the row is still there, and otherwise joins the box.
    function keepMine() {
        const wish = { ...wishOf(draft), was: undefined };
        void save(row ? wish : { ...wish, action: "insert", key: draft.box, place: "inside" });
    }
    function press(event: KeyboardEvent) {
        const action = {
            Enter: draft.place && fields ? addBelow : then(focusRow),
            "Mod+Enter": HOLDS_ROWS.test(opening) ? addInside : addBelow,
            Escape: () => {
                closeDraft(draft);
                focusRow(draft.key);
            },
            "Alt+ArrowUp": shift(-1),
            "Alt+ArrowDown": shift(1),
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
                    void (draft.touched ? draft.refusal || save() : closeDraft(draft));
                }
            }}
        >
            <DraftFields draft={draft} />
            {draft.refusal ? (
                <p className="finding error" role="alert">
                    {draft.refusal}
                </p>
            ) : (
                <Findings findings={findings ?? row?.findings} file={file} />
            )}
            <div
                role="toolbar"
                className="draft-tools"
                onMouseDown={(event) => event.preventDefault()}
            >
                {!isTop && (
                    <IconButton icon={ListPlus} label="Add a row below" onClick={addBelow} />
                )}
                {HOLDS_ROWS.test(opening) && (
                    <IconButton
                        icon={CornerDownRight}
                        label="Add a row inside"
                        onClick={addInside}
                    />
                )}
                {(HOLDS_ROWS.test(opening) || JUMPS.test(opening)) && (
                    <IconButton icon={Link2} label="Link to…" onClick={link} />
                )}
                {shift(-1) && <IconButton icon={ArrowUp} label="Move up" onClick={shift(-1)} />}
                {shift(1) && <IconButton icon={ArrowDown} label="Move down" onClick={shift(1)} />}
                <IconButton icon={Trash2} label="Delete this row" onClick={remove} />
                <span className="grow" />
                <Button onClick={conflicts ? keepMine : () => save()}>
                    {conflicts ? "Keep mine" : "Done"}
                </Button>
            </div>
        </form>
    );
}
