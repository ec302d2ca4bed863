// The keys and the buttons that work on the selected rows, or on the row that has the keyboard.
import { ClipboardPaste, Copy, FolderInput, Scissors, Trash2, X } from "lucide-react";
import { useEffect, useEffectEvent, useState } from "react";
import { useLocation } from "wouter";
import { useCan } from "../../shell/studio";
import { IconButton } from "../../ui/IconButton";
import { keyName, MODIFIER } from "../../ui/keys";
import { flatten } from "../story";
import { copied, pasted } from "./clipboard";
import { MoveDialog } from "./MoveDialog";
import * as picking from "./picking";
import { type Direction, type Picked, picked } from "./picking";
import { focusRow, standingOf } from "./shown";

function focusedRow() {
    const face = document.activeElement?.closest<HTMLElement>(".rows [data-key]");
    return face ? standingOf(face.dataset.file ?? "", face.dataset.key) : undefined;
}

function rowsAtHand(): Picked | undefined {
    const focused = focusedRow();
    return picked.get() ?? (focused && { file: focused.box.file, keys: [focused.row.key] });
}

// The canvas takes a press without taking the keyboard, and Delete would then still mean the row.
function letGo(): void {
    picked.set(undefined);
    document.querySelector<HTMLElement>(".face:focus")?.blur();
}

/** The arrows go from row to row, and with Shift they select. */
function walk(step: 1 | -1, selects: boolean): void {
    const { box, row } = focusedRow() ?? {};
    const rows = box ? flatten(box.row).slice(1) : [];
    const next = row && (rows[rows.indexOf(row) + step] ?? row);
    if (box && next) {
        focusRow(next.key);
        if (selects) {
            picking.extend(box, next.key, picked.get()?.keys[0] ?? row.key);
        } else {
            picked.set(undefined);
        }
    }
}

function commandsFor(rows: Picked, canWrite: boolean, askWhere: () => void) {
    const isEditable = canWrite && !standingOf(rows.file, rows.keys[0])?.box.locked;
    const on = (work: (rows: Picked) => unknown) => () => {
        picked.set(rows);
        picking.whenAtRest(() => {
            const now = picked.get();
            return now && work(now);
        });
    };
    const step = (direction: Direction) =>
        on((now) => {
            const target = picking.stepOf(now, direction);
            return target && picking.moveRows(now, target);
        });
    const commands: Record<string, ((event: { shiftKey: boolean }) => void) | undefined> = {
        ArrowUp: ({ shiftKey }) => walk(-1, shiftKey),
        ArrowDown: ({ shiftKey }) => walk(1, shiftKey),
        Escape: picked.get() && (() => picked.set(undefined)),
        "Mod+c": on(picking.copyRows),
        ...(isEditable && {
            "Mod+x": on((now) => picking.removeRows(now, true)),
            "Mod+d": on(picking.duplicateRows),
            Delete: on(picking.removeRows),
            "Mod+Backspace": on(picking.removeRows),
            "Alt+ArrowUp": step("ArrowUp"),
            "Alt+ArrowDown": step("ArrowDown"),
            "Alt+ArrowLeft": step("ArrowLeft"),
            "Alt+ArrowRight": step("ArrowRight"),
            m: on(askWhere),
        }),
    };
    function paste(script: string) {
        const target = picking.below(rows);
        return target && picking.pasteRows(script, target);
    }
    return { commands, paste: isEditable ? paste : undefined };
}

export function RowTools() {
    const selected = picked.use();
    const script = copied.use();
    const [isAsking, setAsking] = useState(false);
    const canWrite = useCan().write;
    const [location] = useLocation();
    const toolsFor = (rows?: Picked) => rows && commandsFor(rows, canWrite, () => setAsking(true));
    const hear = useEffectEvent((event: Event) => {
        const within = (selector: string) => (event.target as Element).closest?.(selector);
        if (event instanceof PointerEvent) {
            return within(".face, .row-tools, dialog") || letGo();
        }
        const isTyping = within("input, textarea, select, [contenteditable], dialog, .draft");
        const tools = isTyping ? undefined : toolsFor(rowsAtHand());
        const command = event instanceof KeyboardEvent && tools?.commands[keyName(event)];
        if (command) {
            event.preventDefault();
            command(event);
        } else if (event instanceof ClipboardEvent && tools?.paste && pasted(event)) {
            void tools.paste(pasted(event));
            event.preventDefault();
        }
    });
    // Before the canvas, which has some of the same keys for its boxes.
    useEffect(() => {
        const done = new AbortController();
        for (const name of ["keydown", "paste", "pointerdown"]) {
            addEventListener(name, (event) => hear(event), { capture: true, signal: done.signal });
        }
        return () => done.abort();
    }, []);
    useEffect(() => picked.set(undefined), [location]);

    const tools = toolsFor(selected);
    if (!selected || !tools) {
        return null;
    }
    const buttons = [
        [Copy, `Copy (${MODIFIER} C)`, tools.commands["Mod+c"]],
        [Scissors, `Cut (${MODIFIER} X)`, tools.commands["Mod+x"]],
        [
            ClipboardPaste,
            `Paste below (${MODIFIER} V)`,
            script && tools.paste && (() => tools.paste?.(script)),
        ],
        [FolderInput, "Move to… (M)", tools.commands.m],
        [Trash2, "Delete the rows (Del)", tools.commands.Delete],
        [X, "Select nothing (Esc)", tools.commands.Escape],
    ] as const;
    return (
        <>
            <div className="row-tools" role="toolbar" aria-label="Selected rows">
                <b>{picking.count(selected)}</b>
                {buttons.map(
                    ([icon, label, run]) =>
                        run && <IconButton key={label} icon={icon} label={label} onClick={run} />,
                )}
            </div>
            {isAsking && <MoveDialog rows={selected} onClose={() => setAsking(false)} />}
        </>
    );
}
