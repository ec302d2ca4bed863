// A writer typing in the text pane beside the graph.
import assert from "node:assert/strict";
import { test } from "node:test";
import { button, eventually, shows, startStudio } from "./studio.mjs";

const STORY = `cast Keeper

conversation Gate
    Keeper: Who's there? #id:aaaa1111
    Keeper: Sit down.
`;

const holds = (studio, before, now) =>
    eventually(() => assert.equal(studio.read("story.wilco"), STORY.replace(before, now)));

async function openAtEndOf(t, words) {
    const files = { "story.wilco": STORY };
    const studio = await startStudio(t, { from: "fixtures/empty", files });
    const page = await studio.visit("/graph/Gate");
    await button(page, "Text").click();
    await page.locator(".cm-line", { hasText: words }).click();
    await page.keyboard.press("End");
    return [studio, page];
}

test("typing carries on in order across saves", async (t) => {
    const [studio, page] = await openAtEndOf(t, "Sit down.");
    for (const word of [" one", " two", " three"]) {
        await page.keyboard.type(word);
        await shows(page.getByRole("article"), word);
        await shows(page, /^Saved$/);
    }
    await holds(studio, "down.", "down. one two three");
});

test("closing the pane saves what was just typed", async (t) => {
    const [studio, page] = await openAtEndOf(t, "Sit down.");
    // The pause before a save never ends, so only closing can save.
    await page.evaluate(() => {
        const wait = window.setTimeout;
        window.setTimeout = (work, delay) => (delay >= 500 ? 0 : wait(work, delay));
    });
    await page.keyboard.type(" Now.");
    await button(page, "Text").click();
    await holds(studio, "down.", "down. Now.");
});

test("words typed at the end of a line go before its id, and Enter after it", async (t) => {
    const [studio, page] = await openAtEndOf(t, "Who's there?");
    await page.keyboard.type(" Speak up.");
    await page.keyboard.press("End");
    await page.keyboard.press("Enter");
    await page.keyboard.type("Keeper: Well? #id:well");
    await holds(studio, "? #id:aaaa1111", "? Speak up. #id:aaaa1111\n    Keeper: Well? #id:well");
});
