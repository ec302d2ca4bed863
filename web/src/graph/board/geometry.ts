// Rectangles, and keeping them apart.
export type Point = { x: number; y: number };
export type Frame = Point & { id: string; width: number; height: number };

/** It leaves its box's right side `drop` below the top, and enters the other's left. */
export type Link = { id: string; from: string; to: string; drop: number };

/** How far below the top of a box its links enter it. */
export const ENTRY = 18;
const GAP = 28;

export function boundsOf(frames: Frame[]): Omit<Frame, "id"> {
    const x = Math.min(...frames.map((frame) => frame.x));
    const y = Math.min(...frames.map((frame) => frame.y));
    const right = Math.max(...frames.map((frame) => frame.x + frame.width));
    const bottom = Math.max(...frames.map((frame) => frame.y + frame.height));
    return { x, y, width: right - x, height: bottom - y };
}

export function overlap(a: Omit<Frame, "id">, b: Omit<Frame, "id">, gap = 0): boolean {
    return (
        a.x < b.x + b.width + gap &&
        b.x < a.x + a.width + gap &&
        a.y < b.y + b.height + gap &&
        b.y < a.y + a.height + gap
    );
}

/** A box that grows, or is dropped on others, pushes those below it down. */
export function settle(frames: Frame[]): Map<string, Frame> {
    const settled: Frame[] = [];
    for (const frame of frames.toSorted((a, b) => a.y - b.y)) {
        let moved = frame;
        const inTheWay = (other: Frame) => overlap(moved, other, GAP / 2);
        for (let other = settled.find(inTheWay); other; other = settled.find(inTheWay)) {
            moved = { ...moved, y: other.y + other.height + GAP };
        }
        settled.push(moved);
    }
    return new Map(settled.map((frame) => [frame.id, frame]));
}
