// Lays boxes out in columns, each to the right of those that lead to it and level with their ports.
// The time is linear, but for sorting; and the boxes of a menu keep the order of its choices.
import { ENTRY, type Frame, type Link, type Point } from "./geometry";

export const COLUMN_GAP = 84;
const ROW_GAP = 36;

/** Each box after all that lead to it, but for the links that close a loop. */
function inOrder(leaving: Map<string, Link[]>): string[] {
    const seen = new Set<string>();
    const finished: string[] = [];
    for (const start of leaving.keys()) {
        const path = seen.has(start) ? [] : [{ id: start, next: 0 }];
        seen.add(start);
        for (let top = path.at(-1); top; top = path.at(-1)) {
            const to = leaving.get(top.id)?.[top.next++]?.to;
            if (to === undefined) {
                finished.push(top.id);
                path.pop();
            } else if (!seen.has(to)) {
                seen.add(to);
                path.push({ id: to, next: 0 });
            }
        }
    }
    return finished.reverse();
}

type Wish = { frame: Frame; y: number; port: number };

/** Boxes that would overlap stand in a pile, which is as near as can be to where all would be. */
function stack(wishes: Wish[]): void {
    const piles: { wishes: Wish[]; height: number; sum: number }[] = [];
    const topOf = ({ sum, wishes: own }: (typeof piles)[0]) => sum / own.length;
    for (const wish of wishes) {
        let pile = { wishes: [wish], height: wish.frame.height + ROW_GAP, sum: wish.y };
        for (let above = piles.at(-1); above && topOf(above) + above.height > topOf(pile); ) {
            above.sum += pile.sum - pile.wishes.length * above.height;
            above.height += pile.height;
            above.wishes.push(...pile.wishes);
            pile = above;
            piles.pop();
            above = piles.at(-1);
        }
        piles.push(pile);
    }
    for (const pile of piles) {
        let y = Math.round(topOf(pile));
        for (const wish of pile.wishes) {
            wish.y = y;
            y += wish.frame.height + ROW_GAP;
        }
    }
}

/** Loops are opened where the first frames, followed link by link, come back on themselves. */
export function arrangeInColumns(frames: Frame[], links: Link[]): Map<string, Point> {
    const leaving = new Map(frames.map(({ id }): [string, Link[]] => [id, []]));
    for (const link of links) {
        leaving.get(link.from)?.push(link);
    }
    const entering = new Map(frames.map(({ id }): [string, Link[]] => [id, []]));
    const columnOf = new Map<string, number>();
    for (const id of inOrder(leaving)) {
        const before = (entering.get(id) ?? []).map(({ from }) => columnOf.get(from) ?? 0);
        columnOf.set(id, before.reduce((most, column) => Math.max(most, column), -1) + 1);
        for (const link of (leaving.get(id) ?? []).filter(({ to }) => !columnOf.has(to))) {
            entering.get(link.to)?.push(link);
        }
    }
    const columns: Frame[][] = [];
    for (const frame of frames) {
        const column = columnOf.get(frame.id) ?? 0;
        columns[column] ??= [];
        columns[column].push(frame);
    }

    const placed = new Map<string, Frame>();
    // Level with its ports, but no lower than their boxes reach, or a chain would be a staircase.
    function wishOf(frame: Frame): Wish {
        const leaders = (entering.get(frame.id) ?? []).map(({ from, drop }) => {
            const { y, height } = placed.get(from) as Frame;
            return { top: y, port: y + drop, bottom: y + height };
        });
        if (leaders.length === 0) {
            return { frame, y: 0, port: 0 };
        }
        const port = leaders.reduce((sum, leader) => sum + leader.port, 0) / leaders.length;
        const top = Math.min(...leaders.map((leader) => leader.top));
        const bottom = Math.max(...leaders.map((leader) => leader.bottom));
        return { frame, y: Math.max(top, Math.min(port - ENTRY, bottom - frame.height)), port };
    }
    let x = 0;
    for (const column of columns) {
        const wishes = column.map(wishOf).sort((a, b) => a.port - b.port);
        stack(wishes);
        for (const { frame, y } of wishes) {
            placed.set(frame.id, { ...frame, x, y });
        }
        x += column.reduce((most, { width }) => Math.max(most, width), 0) + COLUMN_GAP;
    }
    return new Map([...placed].map(([id, { x: left, y }]) => [id, { x: left, y }]));
}
