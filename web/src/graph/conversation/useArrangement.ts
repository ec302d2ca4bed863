// Where a conversation's boxes stand and how large they are, and the links between them.
import { useCallback, useEffect, useMemo, useRef, useState } from "react";
import { request } from "../../api/client";
import { refresh } from "../../api/queries";
import { toastError } from "../../ui/toasts";
import { draft } from "../board/drafter";
import { type Frame, type Link, settle } from "../board/geometry";
import { inTurn, type Reversal, record } from "../edits";
import { flatten } from "../story";
import type { CanvasBox, Conversation, Row, Spot } from "../types";

export const BOX_WIDTH = 300;
const HEADING = 36;
const ROW = { padding: 7, line: 18, letters: 42 };

export type Spots = Map<string, Spot>;
/** A box as it was last drawn: its height, and how far down each port is, by its row's key. */
export type Measure = { height: number; drops: Record<string, number> };

const heightOf = ({ fields, script }: Row) =>
    ROW.padding +
    ROW.line * Math.ceil((fields ? (fields.text ?? "").length + 8 : script.length) / ROW.letters);

/** For boxes that have not been in view yet. */
function estimate(box: CanvasBox): Measure {
    const measure: Measure = { height: HEADING, drops: {} };
    for (const row of "row" in box ? flatten(box.row).slice(1) : []) {
        measure.drops[row.key] = measure.height + 16;
        measure.height += heightOf(row);
    }
    return "row" in box ? { ...measure, height: measure.height + HEADING } : measure;
}

function listLinks({ name, boxes }: Conversation): Omit<Link, "drop">[] {
    const ids = new Set(boxes.map(({ id }) => id));
    return boxes.flatMap((box) =>
        ("row" in box ? flatten(box.row) : []).flatMap(({ key, target }) => {
            const to = target && [target, `${name}>${target}`].find((id) => ids.has(id));
            return to ? [{ id: `${box.id} ${key}`, from: box.id, to }] : [];
        }),
    );
}

/** A box without a spot stands beside one that leads to it, or else below the first. */
function placeRest(
    boxes: CanvasBox[],
    links: Link[],
    spotOf: (box: CanvasBox) => Spot | undefined,
) {
    const spots: Spots = new Map();
    for (const box of boxes) {
        const spot = spotOf(box);
        if (spot) {
            spots.set(box.id, spot);
        }
    }
    for (const { id } of boxes.filter((box) => !spots.has(box.id))) {
        const leader = spots.get(links.find(({ to }) => to === id)?.from ?? "");
        const led = spots.get(links.find(({ from }) => from === id)?.to ?? "");
        const { x, y } = leader ?? led ?? spots.values().next().value ?? { x: 0, y: 0 };
        spots.set(id, { x: x + (leader ? 1 : led ? -1 : 0) * (BOX_WIDTH + 84), y: y + 1 });
    }
    return spots;
}

export function useArrangement(conversation: Conversation, canSave: boolean) {
    const { boxes, file } = conversation;
    const [measures, setMeasures] = useState(new Map<string, Measure>());
    const [automatic, setAutomatic] = useState<Spots>();
    // What was moved here, until the studio has it.
    const [moved, setMoved] = useState<Spots>(new Map());
    const [dragging, setDragging] = useState(false);

    const estimates = useMemo(() => new Map(boxes.map((box) => [box.id, estimate(box)])), [boxes]);
    const joins = useMemo(() => listLinks(conversation), [conversation]);
    const links = useMemo(
        () =>
            joins.map((join) => {
                const { drops } = measures.get(join.from) ?? (estimates.get(join.from) as Measure);
                return { ...join, drop: drops[join.id.slice(join.from.length + 1)] ?? HEADING / 2 };
            }),
        [joins, measures, estimates],
    );
    const spots = useMemo(
        () =>
            placeRest(boxes, links, ({ id, x, y, collapsed }) => {
                const saved = x !== undefined && y !== undefined ? { x, y, collapsed } : undefined;
                return moved.get(id) ?? saved ?? automatic?.get(id);
            }),
        [boxes, links, moved, automatic],
    );
    const ready = automatic !== undefined || boxes.some(({ x }) => x !== undefined);
    const frames = useMemo(() => {
        const loose = [...spots].map(([id, { x, y, collapsed }]): Frame => {
            const { height } = measures.get(id) ?? (estimates.get(id) as Measure);
            return { id, x, y, width: BOX_WIDTH, height: collapsed ? HEADING : height };
        });
        return dragging || !ready ? new Map(loose.map((one) => [one.id, one])) : settle(loose);
    }, [spots, measures, estimates, dragging, ready]);

    const arrange = () => draft("arrange", [...frames.values()], links);
    useEffect(() => {
        if (!ready) {
            void arrange().then(setAutomatic);
        }
    }, [ready]);

    const measure = useCallback((id: string, next: Measure) => {
        setMeasures((known) =>
            JSON.stringify(known.get(id)) === JSON.stringify(next)
                ? known
                : new Map(known).set(id, next),
        );
    }, []);

    const latest = useRef(spots);
    latest.current = spots;

    /** Keeps every box's spot, so that nobody's automatic layout can differ. */
    async function keep(next: Spots): Promise<Reversal> {
        const before = atRest.current;
        const all = new Map([...latest.current, ...next]);
        atRest.current = all;
        setMoved(all);
        if (canSave) {
            const list = [...all].map(([id, { x, y, collapsed }]) => ({
                id,
                x: Math.round(x),
                y: Math.round(y),
                collapsed,
            }));
            await request("PATCH", "/graph/layout", { body: { file, boxes: list } });
            await refresh("/graph/conversations");
            setMoved((now) => (now === all ? new Map() : now));
        }
        return () => keep(before);
    }
    const atRest = useRef(spots);
    atRest.current = dragging ? atRest.current : spots;

    /** `next` may leave out what stays as it is. With `undoable`, it is a step of its own. */
    function place(next: Map<string, Partial<Spot>>, undoable = true): void {
        const whole = new Map(
            [...next].map(([id, spot]) => [id, { x: 0, y: 0, ...latest.current.get(id), ...spot }]),
        );
        const kept = keep(whole);
        setDragging(false);
        inTurn(() => kept).then((reversal) => undoable && record(reversal), toastError);
    }

    function drag(next: Spots): void {
        setDragging(true);
        const shown = [...frames].map(([id, { x, y }]) => {
            return [id, { ...spots.get(id), x, y, ...next.get(id) }] as const;
        });
        setMoved(new Map(shown));
    }

    const tidy = () => arrange().then(place);
    return { ready, frames, links, spots, measure, place, drag, tidy };
}

export type Arrangement = ReturnType<typeof useArrangement>;
