// Draws links as curves that keep clear of boxes.
import { boundsOf, ENTRY, type Frame, type Link, type Point } from "./geometry";

const LANES = 3;
const LANE_WIDTH = 4;
const LEAST_REACH = 30;
const SAMPLES = 32;
const MANY_OBSTACLES = 16;
const MOST_OBSTACLES = 96;
const NEAR = 400;

/** A link stays `clearance` from boxes, turns `margin` from them, and leaves its ends by a `stub`. */
type Room = { clearance: number; margin: number; stub: number; bend: number };

// This fits between any two boxes that have settled.
const TIGHT: Room = { clearance: 4, margin: 6, stub: 5, bend: 10 };

export function endsOf({ drop }: Link, from: Frame, to: Frame): [Point, Point] {
    return [
        { x: from.x + from.width, y: from.y + Math.min(drop, from.height) },
        { x: to.x - 2, y: to.y + Math.min(ENTRY, to.height / 2) },
    ];
}

const reachOf = (a: Point, b: Point) => Math.max(LEAST_REACH, Math.abs(b.x - a.x) / 2);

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
function shortest(start: Point, goal: Point, obstacles: Frame[], { margin, clearance }: Room) {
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
            if (cost < stop.cost && !obstacles.some((box) => crosses(from, stop, box, clearance))) {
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

function rounded(points: Point[], bend: number): string {
    const towards = (from: Point, to: Point) => {
        const share = Math.min(0.5, bend / (distance(from, to) || 1));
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

/** A long link passes the many boxes that are far from its ends as if they were one. */
function simplify(obstacles: Frame[], start: Point, goal: Point): Frame[] {
    const [left, right] = [Math.min(start.x, goal.x) + NEAR, Math.max(start.x, goal.x) - NEAR];
    const isFar = ({ x, width }: Frame) => x > left && x + width < right;
    const far = obstacles.filter(isFar);
    return far.length > MANY_OBSTACLES
        ? [{ id: "", ...boundsOf(far) }, ...obstacles.filter((frame) => !isFar(frame))]
        : obstacles;
}

/** Only the boxes that turn out to be in the way are searched around, which is few of them. */
function detour(a: Point, b: Point, frames: Frame[], room: Room): string | undefined {
    const start = { x: a.x + room.stub, y: a.y };
    const goal = { x: b.x - room.stub, y: b.y };
    const met = new Set<Frame>();
    for (let path: Point[] | undefined = [start, goal]; path; ) {
        const fresh = struck(path, frames, room.clearance).filter((frame) => !met.has(frame));
        if (fresh.length === 0) {
            return rounded([a, ...path, b], room.bend);
        }
        for (const frame of fresh) {
            met.add(frame);
        }
        const obstacles = simplify([...met], start, goal);
        path =
            obstacles.length > MOST_OBSTACLES ? undefined : shortest(start, goal, obstacles, room);
    }
    return undefined;
}

/** `index` spreads the links that go the same way over a few lanes. */
export function route(a: Point, b: Point, frames: Frame[], index: number): string {
    const between = frames.filter(({ x, width }) => x < b.x && x + width > a.x);
    if (b.x - a.x >= LEAST_REACH && struck(sampleCurve(a, b), between, TIGHT.margin).length === 0) {
        return plainCurve(a, b);
    }
    const margin = 13 + (index % LANES) * LANE_WIDTH;
    const roomy = { clearance: 13, margin, stub: margin + 6, bend: 30 };
    return detour(a, b, frames, roomy) ?? detour(a, b, frames, TIGHT) ?? plainCurve(a, b);
}
