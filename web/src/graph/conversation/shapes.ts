// What can be worked out about a conversation's picture before it is drawn.
import { COLUMN_GAP } from "../board/columns";
import type { Link } from "../board/geometry";
import { flatten } from "../story";
import type { CanvasBox, Conversation, Row, Spot } from "../types";

export const BOX_WIDTH = 300;
export const HEADING = 36;
const ROW = { padding: 6, line: 18, letters: 45, indent: 3, heading: 28 };

/** A link, with the key of the row that makes it. */
type Join = Omit<Link, "drop"> & { key: string };
export type Spots = Map<string, Spot>;
/** A box as it was last drawn: its height, and how far down each port is, by its row's key. */
export type Measure = { height: number; drops: Record<string, number> };

const heightOf = (letters: number, room = ROW.letters) =>
    ROW.padding + ROW.line * Math.ceil(letters / Math.max(room, ROW.heading / 2));

function asidesOf({ comments = [], remarks = [], findings = [] }: Row): number {
    const texts = [
        ...comments,
        ...remarks,
        ...findings.map(({ message, fix }) => message + (fix ?? "")),
    ];
    return texts.reduce((sum, text) => sum + heightOf(text.length), 0);
}

/** For boxes that have not been in view yet. */
export function estimate(box: CanvasBox): Measure {
    const measure: Measure = { height: HEADING, drops: {} };
    function add(row: Row, depth: number) {
        const words = row.fields ? Object.values(row.fields).filter(Boolean).join(" ") : row.script;
        measure.drops[row.key] = measure.height + 16;
        measure.height += heightOf(words.length, ROW.letters - depth * ROW.indent) + asidesOf(row);
        for (const inner of row.rows ?? []) {
            add(inner, depth + 1);
        }
    }
    if ("row" in box) {
        const { name, script, rows = [] } = box.row;
        const heading = name ? HEADING : heightOf(script.length, ROW.heading);
        const options = name && script.endsWith("]") ? heightOf(1) : 0;
        measure.height = Math.max(HEADING, heading) + options + asidesOf(box.row);
        for (const row of rows) {
            add(row, 0);
        }
        measure.height += HEADING;
    }
    return measure;
}

export function listLinks({ name, boxes }: Conversation): Join[] {
    const ids = new Set(boxes.map(({ id }) => id));
    return boxes.flatMap((box) =>
        ("row" in box ? flatten(box.row) : []).flatMap(({ key, target }) => {
            const to = target && [target, `${name}>${target}`].find((id) => ids.has(id));
            return to ? [{ id: `${box.id} ${key}`, key, from: box.id, to }] : [];
        }),
    );
}

/** A box without a spot stands beside one that leads to it, or else below the first. */
export function placeRest(
    boxes: CanvasBox[],
    links: Join[],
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
        spots.set(id, { x: x + (leader ? 1 : led ? -1 : 0) * (BOX_WIDTH + COLUMN_GAP), y: y + 1 });
    }
    return spots;
}
