// Seeded random pictures: boxes never overlap, and links keep clear of them. No browser is needed.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { runnerImport } from "vite";

async function load(name) {
    const path = join(import.meta.dirname, "../src/graph/board", name);
    return (await runnerImport(path, { configFile: false })).module;
}
const { arrangeInColumns } = await load("columns.ts");
const { overlap, settle } = await load("geometry.ts");
const { endsOf, route } = await load("routes.ts");

/** Gives whole numbers below a limit. */
function dice(seed) {
    let state = seed;
    return (limit) => {
        state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
        return Math.floor((state / 2 ** 32) * limit);
    };
}

/** Most links lead a little further on; some lead anywhere, their own box included. */
function picture(roll, count) {
    const frames = Array.from({ length: count }, (_, index) => {
        return { id: `b${index}`, x: 0, y: 0, width: 300, height: roll(4) ? 70 + roll(400) : 36 };
    });
    const links = frames.flatMap(({ id, height }, index) =>
        Array.from({ length: roll(4) }, (_, number) => {
            const to = roll(5) ? Math.min(count - 1, index + 1 + roll(4)) : roll(count);
            return { id: `${id} ${number}`, from: id, to: `b${to}`, drop: 16 + roll(height - 24) };
        }),
    );
    return { frames, links };
}

/** Points along a path of lines and Bézier curves, a few pixels apart. */
function trace(path) {
    const between = (a, b, t) => ({ x: a.x + (b.x - a.x) * t, y: a.y + (b.y - a.y) * t });
    const along = (controls, t) =>
        controls.length === 1
            ? controls[0]
            : along(
                  controls.slice(1).map((next, index) => between(controls[index], next, t)),
                  t,
              );
    const points = [];
    for (const [, letter, words] of path.matchAll(/([MLQC])([^MLQC]+)/g)) {
        const numbers = words.split(" ").map(Number);
        const given = numbers.flatMap((x, index) =>
            index % 2 ? [] : { x, y: numbers[index + 1] },
        );
        const controls = letter === "M" ? given : [points.at(-1), ...given];
        const [first, last] = [controls[0], controls.at(-1)];
        const steps = 8 + Math.ceil(Math.hypot(last.x - first.x, last.y - first.y) / 6);
        for (let step = 1; step <= steps; step++) {
            points.push(along(controls, step / steps));
        }
    }
    return points;
}

function assertClear(frames, links, name) {
    const byId = new Map(frames.map((frame) => [frame.id, frame]));
    for (const [index, link] of links.entries()) {
        const ends = endsOf(link, byId.get(link.from), byId.get(link.to));
        const points = trace(route(...ends, frames, index));
        assert.deepEqual(points[0], ends[0]);
        assert.ok(Math.hypot(points.at(-1).x - ends[1].x, points.at(-1).y - ends[1].y) < 0.01);
        const struck = frames.find((frame) =>
            points.some(({ x, y }) => overlap({ x, y, width: 0, height: 0 }, frame, -0.5)),
        );
        assert.equal(struck?.id, undefined, `${name}: ${link.from} to ${link.to} crosses a box`);
    }
}

function assertApart(frames, name) {
    for (const [index, frame] of frames.entries()) {
        assert.ok(Number.isInteger(frame.x) && Number.isInteger(frame.y), name);
        assert.ok(!frames.slice(index + 1).some((other) => overlap(frame, other)), name);
    }
}

function laidOut({ frames, links }) {
    const spots = arrangeInColumns(frames, links);
    return frames.map((frame) => ({ ...frame, ...spots.get(frame.id) }));
}

test("laid out, boxes are apart and links keep clear of them", () => {
    for (let seed = 1; seed <= 100; seed++) {
        const roll = dice(seed);
        const drawn = picture(roll, 1 + roll(seed % 20 ? 30 : 120));
        assertApart(laidOut(drawn), `seed ${seed}`);
        assertClear(laidOut(drawn), drawn.links, `seed ${seed}`);
    }
});

test("dropped anywhere, boxes settle apart and links keep clear of them", () => {
    for (let seed = 1; seed <= 100; seed++) {
        const roll = dice(seed);
        const { frames, links } = picture(roll, 1 + roll(25));
        const dropped = frames.map((frame) => ({ ...frame, x: roll(2200), y: roll(1200) }));
        const settled = [...settle(dropped).values()];
        assertApart(settled, `seed ${seed}`);
        assertClear(settled, links, `seed ${seed}`);
    }
});

test("a link finds its way back past hundreds of boxes", () => {
    const { frames } = picture(dice(1), 500);
    const link = (from, to) => ({ from: `b${from}`, to: `b${to}`, drop: 18 });
    const chain = frames.slice(1).map((_, index) => link(index, index + 1));
    assertClear(laidOut({ frames, links: chain }), [link(499, 0), link(2, 470)], "a chain");
});

test("without loops, every link leads to the right", () => {
    for (let seed = 1; seed <= 100; seed++) {
        const { frames, links: all } = picture(dice(seed), 40);
        const links = all.filter(({ from, to }) => Number(from.slice(1)) < Number(to.slice(1)));
        const spots = arrangeInColumns(frames.toReversed(), links);
        assert.ok(links.every(({ from, to }) => spots.get(from).x + 300 < spots.get(to).x));
    }
});

test("the boxes of a menu stand in the order of its choices", () => {
    const frames = ["menu", "c", "a", "b"].map((id) => ({ id, width: 300, height: 200 }));
    const links = ["a", "b", "c"].map((to, index) => ({ from: "menu", to, drop: 60 + 24 * index }));
    const spots = arrangeInColumns(frames, links);
    assert.ok(spots.get("a").y < spots.get("b").y && spots.get("b").y < spots.get("c").y);
});
