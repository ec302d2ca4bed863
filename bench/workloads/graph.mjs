// The graph editor in Chromium: opening a story of 6,000 nodes, and panning 500 boxes beside 20.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";

const { chromium } = createRequire(new URL("../../web/", import.meta.url))("playwright-core");
const wilco = process.env.WILCO ?? "build/wilco";
const rounds = 3;
const panSeconds = 3;

/**
 * Each node has two lines, a `set` and two choices; one choice in ten leads back.
 * @param {string} name
 * @param {number} count
 */
function conversation(name, count) {
    const nodes = Array.from({ length: count - 1 }, (_, i) => {
        const to = (/** @type {number} */ next) => (next < count - 1 ? `goto n${next}` : "end");
        return `
    node n${i}
        Ada: This is the first line of box ${i}, and it is long enough to wrap.
        Ben: And this is the answer to it.
        set steps += 1
        * Go on.
            ${to(i + 1)}
        * [if steps > 1] Go further.
            ${to(i % 10 === 9 ? i - 6 : i + 2 + (i % 3))}
`;
    });
    return `event ${name}\non ${name}\n    goto ${name}\n\nconversation ${name}\n    goto n0\n${nodes.join("")}`;
}

/** @param {string} folder */
function writeStory(folder) {
    mkdirSync(folder);
    writeFileSync(join(folder, "cast.wilco"), "cast Ada [player]\ncast Ben\nfact steps = 0\n");
    writeFileSync(join(folder, "small.wilco"), conversation("Small", 20));
    for (let i = 0; i < 12; i++) {
        writeFileSync(join(folder, `act${i}.wilco`), conversation(`Act${i}`, 500));
    }
}

/**
 * From an empty cache until the tree and that element are on the page.
 * @param {any} browser
 * @param {string} url
 * @param {string} selector
 */
async function open(browser, url, selector) {
    const page = await browser.newPage({ viewport: { width: 1440, height: 860 } });
    await page.goto(url, { waitUntil: "commit" });
    const shown = await page.waitForFunction(
        (/** @type {string[]} */ all) =>
            all.every((one) => document.querySelector(one)) && performance.now(),
        [selector, ".tree li"],
        { timeout: 120_000, polling: 20 },
    );
    return { page, seconds: (await shown.jsonValue()) / 1000 };
}

/**
 * Runs in the page: drags the canvas to and fro at 900 pixels a second, and counts frames.
 * @param {number} seconds
 */
async function pan(seconds) {
    const pane = /** @type {Element} */ (document.querySelector(".react-flow__pane"));
    const mouse = (/** @type {string} */ type, /** @type {number} */ clientX) =>
        pane.dispatchEvent(
            new MouseEvent(type, { bubbles: true, view: window, clientX, clientY: 90 }),
        );
    const seen = new Set();
    const began = performance.now();
    let frames = 0;
    mouse("mousedown", 1400);
    for (let time = 0; time < seconds; frames++) {
        mouse("mousemove", 1400 - 900 * Math.min(time, seconds - time));
        await new Promise(requestAnimationFrame);
        time = (performance.now() - began) / 1000;
        for (const box of document.querySelectorAll("article.box")) {
            seen.add(box.ariaLabel);
        }
    }
    mouse("mouseup", 1400);
    return { rate: (frames * 1000) / (performance.now() - began), boxes: seen.size };
}

/** @param {number[]} values */
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

const folder = mkdtempSync(join(tmpdir(), "wilco-graph-"));
writeStory(join(folder, "story"));
const words = ["studio", join(folder, "story"), "--data", join(folder, "data"), "--port", "0"];
const server = spawn(wilco, words, { stdio: ["ignore", "pipe", "inherit"] });
const onPath = `${process.env.PATH}`.split(delimiter).map((one) => join(one, "chromium"));
try {
    const [greeting] = await Promise.race([once(server.stdout, "data"), once(server, "exit")]);
    const address =
        /http:\/\/[^\s/]+/.exec(greeting)?.[0] ?? assert.fail("the studio did not start");
    const browser = await chromium.launch({
        executablePath: process.env.CHROMIUM ?? onPath.find(existsSync),
    });
    /** @type {Record<string, number[]>} */
    const runs = { story: [], Act0: [], Small: [], panAct0: [], panSmall: [] };
    for (let round = 0; round < rounds; round++) {
        const overview = await open(browser, `${address}/graph`, ".place");
        runs.story.push(overview.seconds);
        await overview.page.close();
        for (const name of ["Act0", "Small"]) {
            const { page, seconds } = await open(
                browser,
                `${address}/graph/${name}`,
                "article.box",
            );
            await page.waitForTimeout(500);
            const before = await page.locator("article.box").count();
            const { rate, boxes } = await page.evaluate(pan, panSeconds);
            assert(boxes > before, "panning brought no box into view");
            runs[name].push(seconds);
            runs[`pan${name}`].push(1000 / rate);
            await page.close();
        }
    }
    await browser.close();
    const of = (/** @type {string} */ name) => median(runs[name]);
    for (const row of [
        {
            what: "Graph editor: a story of 6,000 nodes opens",
            value: of("story"),
            unit: "s",
            limit: 2,
        },
        {
            what: "500 boxes of it, never laid out before",
            value: of("Act0"),
            other: of("Small"),
            unit: "s",
        },
        {
            what: "A frame while panning them",
            value: of("panAct0"),
            other: of("panSmall"),
            unit: "ms",
            times_the_cost: 2,
        },
    ]) {
        console.log(JSON.stringify(row.other ? { beside: "20 boxes", ...row } : row));
    }
} finally {
    server.kill();
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}
