// Draws links as curves that keep clear of boxes.
import { ENTRY, type Frame, type Link, type Point } from "./geometry";

const CLEARANCE = 13;
const LANES = 3;
const LANE_WIDTH = 4;
const BEND = 30;
const MOST_OBSTACLES = 24;
const SAMPLES = 16;

export function endsOf({ drop }: Link, from: Frame, to: Frame): [Point, Point] {
    return [
        { x: from.x + from.width, y: from.y + Math.min(drop, from.height) },
        { x: to.x - 2, y: to.y + Math.min(ENTRY, to.height / 2) },
    ];
}

const reachOf = (a: Point, b: Point) => Math.max(30, Math.abs(b.x - a.x) / 2);

export function plainCurve(a: Point, b: Point): string {
    const reach = reachOf(a, b);
    return `M${a.x} ${a.y}C${a.x + reach} ${a.y} ${b.x - reach} ${b.y} ${b.x} ${b.y}`;
}

function sampleCurve(a: Point, b: Point): Point[] {
    const reach = reachOf(a, b);
    return Array.from({ length: SAMPLES + 1 }, (_, index) => {
        const t = index / SAMPLES;
        const eased = t * t * (3 - 2 * t);
        const bulge = 3 * reach * t * (1 - t) * (1 - 2 * t);
        return { x: a.x + (b.x - a.x) * eased + bulge, y: a.y + (b.y - a.y) * eased };
    });
}

/** Whether the segment passes through the frame grown by `margin`. Touching it does not count. */
function crosses(a: Point, b: Point, { x, y, width, height }: Frame, margin: number): boolean {
    const [left, right] = [x - margin + 0.5, x + width + margin - 0.5];
    const [top, bottom] = [y - margin + 0.5, y + height + margin - 0.5];
    if (Math.max(a.x, b.x) < left || Math.min(a.x, b.x) > right) {
        return false;
    }
    if (Math.max(a.y, b.y) < top || Math.min(a.y, b.y) > bottom) {
        return false;
    }
    const side = (px: number, py: number) => (b.x - a.x) * (py - a.y) - (b.y - a.y) * (px - a.x);
    const sides = [side(left, top), side(right, top), side(left, bottom), side(right, bottom)];
    return Math.min(...sides) < 0 && Math.max(...sides) > 0;
}

function struck(path: Point[], frames: Frame[], margin: number): Frame[] {
    return frames.filter((frame) =>
        path.some(
            (point, index) => index > 0 && crosses(path[index - 1] as Point, point, frame, margin),
        ),
    );
}

const distance = (a: Point, b: Point) => Math.hypot(b.x - a.x, b.y - a.y);

/** The shortest way from corner to corner of the obstacles, by A*. */
function shortest(start: Point, goal: Point, obstacles: Frame[], margin: number) {
    type Stop = Point & { cost: number; path: Point[] };
    const corners = obstacles.flatMap(({ x, y, width, height }) =>
        [x - margin, x + width + margin].flatMap((cornerX) =>
            [y - margin, y + height + margin].map((cornerY) => ({ x: cornerX, y: cornerY })),
        ),
    );
    const open = new Set<Stop>(
        [goal, ...corners].map((at) => ({ ...at, cost: Infinity, path: [] })),
    );
    let here: Stop | undefined = { ...start, cost: 0, path: [start] };
    while (here && distance(here, goal) > 0) {
        const from: Stop = here;
        let best = Infinity;
        here = undefined;
        for (const stop of open) {
            const cost = from.cost + distance(from, stop);
            if (cost < stop.cost && !obstacles.some((box) => crosses(from, stop, box, CLEARANCE))) {
                stop.cost = cost;
                stop.path = [...from.path, stop];
            }
            if (stop.cost + distance(stop, goal) < best) {
                best = stop.cost + distance(stop, goal);
                here = stop;
            }
        }
        open.delete(here as Stop);
    }
    return here?.path;
}

function rounded(points: Point[]): string {
    const towards = (from: Point, to: Point) => {
        const share = Math.min(0.5, BEND / (distance(from, to) || 1));
        return `${from.x + (to.x - from.x) * share} ${from.y + (to.y - from.y) * share}`;
    };
    return points
        .map((at, index) => {
            const [before, after] = [points[index - 1], points[index + 1]];
            return before && after
                ? `L${towards(at, before)}Q${at.x} ${at.y} ${towards(at, after)}`
                : `${before ? "L" : "M"}${at.x} ${at.y}`;
        })
        .join("");
}

/** Only the boxes that turn out to be in the way are searched around, which is few of them. */
export function route(a: Point, b: Point, frames: Frame[], index: number): string {
    if (b.x > a.x && struck(sampleCurve(a, b), frames, -1).length === 0) {
        return plainCurve(a, b);
    }
    const margin = CLEARANCE + (index % LANES) * LANE_WIDTH;
    const [start, goal] = [
        { x: a.x + margin + 6, y: a.y },
        { x: b.x - margin - 6, y: b.y },
    ];
    const obstacles: Frame[] = [];
    let path = [start, goal];
    while (obstacles.length < MOST_OBSTACLES) {
        const fresh = struck(path, frames, CLEARANCE).filter((frame) => !obstacles.includes(frame));
        obstacles.push(...fresh.slice(0, MOST_OBSTACLES));
        const better = fresh.length > 0 && shortest(start, goal, obstacles, margin);
        if (!better) {
            break;
        }
        path = better;
    }
    return rounded([a, ...path, b]);
}
