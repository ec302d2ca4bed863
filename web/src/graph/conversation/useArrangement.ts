// Where a conversation's boxes stand, and moving them.
import { useMemo, useRef, useState } from "react";
import { request } from "../../api/client";
import { refresh } from "../../api/queries";
import { toastError } from "../../ui/toasts";
import { arrangeInColumns } from "../board/columns";
import { type Frame, settle } from "../board/geometry";
import { inTurn, type Reversal, record } from "../edits";
import type { CanvasBox, Conversation, Spot } from "../types";
import { BOX_WIDTH, HEADING, placeRest, type Spots } from "./shapes";
import { useMeasures } from "./useMeasures";

async function save(file: string, spots: Spots): Promise<void> {
    const boxes = [...spots].map(([id, { x, y, collapsed }]) => ({
        id,
        x: Math.round(x),
        y: Math.round(y),
        collapsed,
    }));
    await request("PATCH", "/graph/layout", { body: { file, boxes } });
    await refresh("/graph/conversations");
}

export function useArrangement(conversation: Conversation, canSave: boolean) {
    const { boxes, file } = conversation;
    const { measures, joins, links, measure } = useMeasures(conversation);
    const frameOf = (id: string, { x, y, collapsed }: Spot): Frame => {
        const height = collapsed ? HEADING : (measures.get(id)?.height ?? HEADING);
        return { id, x, y, width: BOX_WIDTH, height };
    };
    // Loops are opened from the main box on, and the rules stand above nodes that nothing leads to.
    const rank = (box: CanvasBox) => (box === boxes[0] ? 0 : "row" in box && !box.row.name ? 1 : 2);
    const arrange = (known?: Spots) =>
        arrangeInColumns(
            boxes
                .toSorted((a, b) => rank(a) - rank(b))
                .map(({ id }) => frameOf(id, known?.get(id) ?? { x: 0, y: 0 })),
            links,
        );
    // Only once: later boxes join the rest.
    const [automatic] = useState(() =>
        boxes.some(({ x }) => x !== undefined) ? undefined : arrange(),
    );
    // What was moved here, until the studio has it.
    const [moved, setMoved] = useState<Spots>(new Map());
    const [dragging, setDragging] = useState(false);
    const spots = useMemo(
        () =>
            placeRest(boxes, joins, ({ id, x, y, collapsed }) => {
                const saved = x !== undefined && y !== undefined ? { x, y, collapsed } : undefined;
                return moved.get(id) ?? saved ?? automatic?.get(id);
            }),
        [boxes, joins, moved, automatic],
    );
    const frames = useMemo(() => {
        const loose = [...spots].map(([id, spot]) => frameOf(id, spot));
        return dragging ? new Map(loose.map((one) => [one.id, one])) : settle(loose);
    }, [spots, measures, dragging]);

    const latest = useRef({ boxes, spots, atRest: spots });
    latest.current = { boxes, spots, atRest: dragging ? latest.current.atRest : spots };

    /** Saves what has moved and no more, since a teammate may be moving the others; and whatever
     * had no spot yet, so that all who open the conversation see the same. */
    async function keep(next: Map<string, Partial<Spot>>, isFirst = false): Promise<Reversal> {
        const { atRest: before, spots: now, boxes: known } = latest.current;
        const changed: Spots = new Map();
        for (const [id, spot] of next) {
            changed.set(id, { x: 0, y: 0, collapsed: false, ...now.get(id), ...spot });
        }
        const unsaved = new Set(known.flatMap(({ id, x }) => (x === undefined ? id : [])));
        const kept = new Map([
            ...[...before].filter(([id]) => isFirst && unsaved.has(id)),
            ...changed,
        ]);
        const shown = new Map([...before, ...changed]);
        setMoved(shown);
        setDragging(false);
        if (canSave) {
            await save(file, kept);
            setMoved((held) => (held === shown ? new Map() : held));
        }
        const undone = [...before].filter(([id]) => changed.has(id));
        return () => keep(new Map(undone.map(([id, spot]) => [id, { collapsed: false, ...spot }])));
    }
    /** With `undoable`, it is a step of its own. */
    function place(next: Map<string, Partial<Spot>>, undoable = true): void {
        const kept = keep(next, true);
        inTurn(() => kept).then((reversal) => undoable && record(reversal), toastError);
    }
    function drag(next: Spots): void {
        setDragging(true);
        setMoved(
            new Map(
                [...frames].map(([id, { x, y }]) => [
                    id,
                    { ...spots.get(id), x, y, ...next.get(id) },
                ]),
            ),
        );
    }
    const tidy = () => place(arrange(spots));
    return { frames, links, spots, measure, place, drag, tidy };
}

export type Arrangement = ReturnType<typeof useArrangement>;
