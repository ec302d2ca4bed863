// Finding one's way around the graph: the tree, the canvas, findings, rules and facts.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, button, eventually, PHONE, shows, startStudio } from "./studio.mjs";
import { openGate } from "./writing.mjs";

const chain = Array.from(
    { length: 12 },
    (_, at) =>
        `    node n${at}\n        Keeper: Step ${at}.\n        ${at < 11 ? `goto n${at + 1}` : "Keeper: The café is shut."}\n`,
);
const STORY = `cast Ada [player]
cast Keeper
fact asked = false
event Knock

on Knock
    goto Gate

on Knock if asked
    raise Sigh

on Sigh
    Keeper: Not the café again.

// At night.
conversation Gate [critical, resume 20s, resume if not asked] // Keep it short.
    Keeper: Who goes there? #id:who
    set asked = true
    goto n0

${chain.join("\n")}`;

const GERMAN = `msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\\n"

msgctxt "who"
msgid "Who's there?"
msgstr "Wer da?"
`;

const start = (t) =>
    startStudio(t, {
        from: "fixtures/empty",
        files: { "story.wilco": STORY, "locale/de.po": GERMAN },
    });
const boxOf = (page, name) => page.getByRole("article", { name, exact: true });

/** Waits until all of it is on the part of the canvas that can be seen. */
const isInView = (page, locator) =>
    eventually(async () => {
        const [part, board] = [
            await locator.boundingBox(),
            await page.locator(".board").boundingBox(),
        ];
        assert.ok(part.x >= board.x && part.x + part.width <= board.x + board.width);
        assert.ok(part.y >= board.y && part.y + part.height <= board.y + board.height);
    });

test("a writer finds their way", async (t) => {
    const studio = await start(t);
    const page = await studio.visit("/problems");
    const gate = boxOf(page, "Gate");
    const tree = page.getByRole("region", { name: "Conversations" });

    await t.test(
        "a stale translation leads to its row, which is marked all the way up",
        async () => {
            await shows(page, "locale/de.po:6");
            await page.getByRole("link", { name: "Show in the graph" }).click();
            await gate.locator(".here", { hasText: "Who goes there?" }).waitFor();
            await shows(gate, "rewritten since it was translated into de");
            await gate.getByLabel("1 warning").waitFor();
            await tree.locator("li", { hasText: "Gate" }).getByLabel("1 warning").waitFor();
            await page.locator(".react-flow__minimap .has-warnings").waitFor();
        },
    );

    await t.test("a heading keeps its name whole, and its comments apart", async () => {
        assert.ok(
            await gate
                .getByRole("heading")
                .evaluate((name) => name.scrollWidth <= name.clientWidth),
        );
        assert.deepEqual(await gate.locator(".aside").allInnerTexts(), [
            "At night.",
            "Keep it short.",
        ]);
    });

    await t.test("a box collapses and expands", async () => {
        await button(gate, "Collapse").click();
        await gate.getByText("Who goes there?").waitFor({ state: "detached" });
        await gate.getByLabel("1 warning").waitFor();
        await button(gate, "Expand").click();
        await shows(gate, "Who goes there?");
    });

    await t.test("the minimap leads to the place that is clicked", async () => {
        const far = await page.locator(".react-flow__minimap-node").nth(8).boundingBox();
        await page.mouse.click(far.x + far.width / 2, far.y + far.height / 2);
        await isInView(page, boxOf(page, "n6"));
    });

    await t.test(
        "a search finds lines, and the one chosen stays in view beside a pane",
        async () => {
            await tree.getByRole("searchbox").fill("cafe");
            await button(tree, "Not the café again.").waitFor();
            await button(tree, "The café is shut.").click();
            await isInView(page, page.locator(".here", { hasText: "is shut" }));
            for (const pane of ["Text", "Play"]) {
                await button(page, pane).click();
                await page.locator(".pane.right").waitFor();
                await isInView(page, page.locator(".here", { hasText: "is shut" }));
            }
            await assertAccessible(page);
        },
    );

    await t.test("follow-ups lead on and back, and a fact to who sets it", async () => {
        await button(tree, "Not the café again.").click();
        await page.getByRole("link", { name: /^raise Sigh/ }).click();
        await page.locator(".here", { hasText: "raise Sigh" }).waitFor();
        await page.getByRole("link", { name: "Go to Sigh" }).click();
        await page.getByRole("heading", { name: "Sigh" }).waitFor();
        await page.goBack();
        await page.locator(".tests").getByRole("link", { name: "asked" }).click();
        await page.getByRole("link", { name: /^on Knock if asked/ }).waitFor();
        await page.getByRole("link", { name: /^set asked = true/ }).click();
        await isInView(page, gate.locator(".here", { hasText: "set asked" }));
    });

    await t.test("a view that nobody has moved is fitted again", async () => {
        await button(page, "Play").click();
        await button(page, "Overview").click();
        await page.locator(".place").first().waitFor();
        await button(page, "Text").click();
        await page.locator(".pane.right").waitFor();
        for (const name of ["Knock", "Gate"]) {
            await isInView(page, page.locator(".place", { hasText: name }));
        }
    });
});

test("on a phone, the canvas has most of the screen and the tree is a drawer", async (t) => {
    const page = await (await start(t)).visit("/graph/Gate", { ...PHONE, colorScheme: "dark" });
    await isInView(page, boxOf(page, "Gate"));
    assert.ok((await page.locator(".board").boundingBox()).height > 0.75 * PHONE.viewport.height);
    await button(page, "Show the list").click();
    await page.getByRole("link", { name: "n9" }).click();
    await page.getByRole("searchbox").waitFor({ state: "hidden" });
    await button(page, "Play").click();
    await page.getByLabel("Command").waitFor();
    await isInView(page, boxOf(page, "n9").getByRole("heading"));
    await assertAccessible(page);
    assert.equal(
        await page.evaluate(() => document.documentElement.scrollWidth),
        PHONE.viewport.width,
    );
});

test("speakers who talk together have colours of their own, in a cast of any size", async (t) => {
    const cast = Array.from({ length: 24 }, (_, index) => `Extra${index}`);
    const talkers = cast.filter((_, index) => index % 8 < 2);
    const story = [
        ...cast.map((name) => `cast ${name}`),
        "conversation Crowd",
        ...cast.map((name) => `    ${name}: Rhubarb.`),
        "conversation Gate",
        ...[...talkers, "extra0"].map((name) => `    ${name}: Here.`),
    ].join("\n");
    const [, page] = await openGate(t, { story });
    const names = page.locator(".board .speaker");
    await names.nth(talkers.length).waitFor();
    const colours = await names.evaluateAll((all) => all.map((one) => getComputedStyle(one).color));
    assert.equal(new Set(colours).size, talkers.length);
    assert.equal(colours.at(-1), colours[0]);
});
