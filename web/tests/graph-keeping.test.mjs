// The graph editor takes away only what the writer meant it to.
import assert from "node:assert/strict";
import { test } from "node:test";
import { button, PHONE, shows } from "./studio.mjs";
import { holds, openGate, STORY, words } from "./writing.mjs";

const heading = (page, name) =>
    page.getByRole("article", { name, exact: true }).getByRole("heading");
test("cut removes only what it copied, and paste brings back the links too", async (t) => {
    const [studio, page] = await openGate(t);
    await heading(page, "Gate").click();
    await page.keyboard.press("Control+x");
    await shows(page, "Only nodes and rows can be copied or cut.");
    await page.keyboard.press("Control+a");
    await page.locator(".selected", { hasText: "Come in." }).waitFor();
    await page.keyboard.press("Control+x");
    await holds(studio, STORY.slice(0, STORY.indexOf("\n    node inside")));
    await heading(page, "inside").waitFor({ state: "detached" });
    await page.keyboard.press("Control+v");
    await holds(studio, STORY);
});

test("Delete on a row removes that row, and not its node", async (t) => {
    const [studio, page] = await openGate(t);
    await page.getByRole("button", { name: "Come in." }).click();
    await words(page).press("Escape");
    await page.locator(".face:focus", { hasText: "Come in." }).waitFor();
    await page.keyboard.press("Delete");
    await holds(studio, STORY.replace("        Keeper: Come in.\n", ""));
    await page.locator(".react-flow__node.selected").waitFor({ state: "detached" });
});

test("a second tab leaves the first tab's drafts alone", async (t) => {
    const [, first] = await openGate(t);
    const second = await first.context().newPage();
    await second.goto("/graph/Gate");
    await heading(second, "Gate").waitFor();
    await first.getByRole("button", { name: "Who's there?" }).click();
    await words(first).fill("Who {goes");
    await second.waitForFunction(() => JSON.stringify(localStorage).includes("Who {goes"));
    await second.getByRole("button", { name: "Come in." }).click();
    await words(second).fill("Come {in");
    await words(second).press("Escape");
    await second.reload();
    assert.equal(await words(second).inputValue(), "Who {goes");
});

test("on a phone, events are listed as rows", async (t) => {
    const [, page] = await openGate(t, PHONE);
    await button(page, "Rules").click();
    const event = page.locator(".tree .nav-item", { hasText: "Knock" });
    assert.equal(await event.evaluate((item) => getComputedStyle(item).flexDirection), "row");
});
