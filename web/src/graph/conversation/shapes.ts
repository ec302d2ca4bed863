// What can be worked out about a conversation's picture before it is drawn.
import type { Link } from "../board/geometry";
import { flatten } from "../story";
import type { CanvasBox, Conversation, Row, Spot } from "../types";

export const BOX_WIDTH = 300;
export const HEADING = 36;
const COLUMN_GAP = 84;
const ROW = { padding: 7, line: 18, letters: 42 };

/** A link, with the key of the row that makes it. */
type Join = Omit<Link, "drop"> & { key: string };
export type Spots = Map<string, Spot>;
/** A box as it was last drawn: its height, and how far down each port is, by its row's key. */
export type Measure = { height: number; drops: Record<string, number> };

const heightOf = ({ fields, script }: Row) =>
    ROW.padding +
    ROW.line * Math.ceil((fields ? (fields.text ?? "").length + 8 : script.length) / ROW.letters);

/** For boxes that have not been in view yet. */
export function estimate(box: CanvasBox): Measure {
    const measure: Measure = { height: HEADING, drops: {} };
    for (const row of "row" in box ? flatten(box.row).slice(1) : []) {
        measure.drops[row.key] = measure.height + 16;
        measure.height += heightOf(row);
    }
    return "row" in box ? { ...measure, height: measure.height + HEADING } : measure;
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
