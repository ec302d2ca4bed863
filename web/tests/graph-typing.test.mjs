// A writer who types faster than the studio answers, or while the page changes under them.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { button, eventually, shows } from "./studio.mjs";
import { face, holds, openGate, STORY, words } from "./writing.mjs";

/** No edit reaches the studio until `work` is done. */
async function whileWaiting(page, work) {
    let release;
    const released = new Promise((resolve) => {
        release = resolve;
    });
    await page.route("**/graph/edits", (route) =>
        released.then(() => route.continue()).catch(() => {}),
    );
    await work();
    release();
}

test("lines and names that are typed ahead of the studio arrive as typed", async (t) => {
    const [studio, page] = await openGate(t, { story: `${STORY}        Ada: No.\n` });
    await button(page.getByRole("article", { name: "inside" }), "Add: Line").click();
    await whileWaiting(page, () => page.keyboard.type("Never.\nWhy?\nMud.\nOh.\nYes"));
    const lines = ["Ada: No.", "Ada: Never.", "Keeper: Why?", "Ada: Mud.", "Keeper: Oh."];
    const story = STORY + lines.map((line) => `        ${line}\n`).join("");
    await holds(studio, story);
    await eventually(async () => assert.equal(await words(page).inputValue(), "Yes"));
    await page.keyboard.press("Escape");

    await whileWaiting(page, () => page.keyboard.type("ncellar\n"));
    await holds(studio, `${story}\n    node cellar\n`);
    assert.doesNotMatch(studio.read("story.layout"), /collapsed/);
});

test("a sentence is not taken for shortcuts, whatever becomes of its box", async (t) => {
    const [studio, page] = await openGate(t);
    await face(page, "Come in.").click();
    await words(page).fill("Come");
    studio.write("story.wilco", `${STORY}<<<<<<< HEAD\n`);
    await shows(page, "story.wilco has errors");
    await page.keyboard.type(" along");
    assert.equal(await words(page).inputValue(), "Come along");

    const theirs = STORY.replace(/ +goto inside[\s\S]*/, "");
    studio.write("story.wilco", theirs);
    await words(page).waitFor({ state: "detached" });
    await page.keyboard.type(" nicely");
    await button(page, "1 unsaved").click();
    await shows(page, "Come along");
    assert.equal(studio.read("story.wilco"), theirs);
    assert.ok(!existsSync(join(studio.story, "story.layout")));
});

test("arranging boxes, and undoing that, leaves a teammate's boxes where they are", async (t) => {
    const [studio, page] = await openGate(t);
    const inside = page.getByRole("article", { name: "inside" });
    await button(inside, "Collapse").click();
    await eventually(() => assert.match(studio.read("story.layout"), /inside .* collapsed/));
    studio.replace("story.layout", /^Gate .*/m, "Gate 400 -200");
    await page.keyboard.press("Control+z");
    await eventually(() => assert.doesNotMatch(studio.read("story.layout"), /collapsed/));
    assert.match(studio.read("story.layout"), /^Gate 400 -200$/m);
});

test("an open row follows a teammate's rewording, and the view their renaming", async (t) => {
    const [studio, page] = await openGate(t);
    await face(page, "Come in.").click();
    studio.replace("story.wilco", "Come in.", "Enter.");
    await eventually(async () => assert.equal(await words(page).inputValue(), "Enter."));
    await page.keyboard.type(" Please.");
    studio.replace("story.wilco", /Gate/g, "Door");
    await page.waitForURL("**/graph/Door");
    await button(page, "Keep mine").click();
    await eventually(() => assert.match(studio.read("story.wilco"), /Keeper: Enter\. Please\./));

    await button(page.getByRole("article", { name: "inside" }), "Add: If").click();
    await whileWaiting(page, () => page.keyboard.type("not asked\nWell?"));
    await words(page).press("Enter");
    await eventually(() =>
        assert.match(studio.read("story.wilco"), /if not asked\n {12}Keeper: Well/),
    );
});
