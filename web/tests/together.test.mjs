// Two browsers, a text editor and a server that dies, all at one story.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, box, button, eventually, row, shows, startStudio } from "./studio.mjs";

async function type(page, id, text, field = "Text") {
    await row(page, id).locator(`.at-${field.toLowerCase()} button`).click();
    await box(page, field).fill(text);
}

const save = (page) => page.keyboard.press("Enter");

test("working at once", async (t) => {
    const studio = await startStudio(t);
    const [ann, bo] = [await studio.visit("/lines"), await studio.visit("/lines")];
    const scriptHas = (pattern) =>
        eventually(() => assert.match(studio.read("quay.wilco"), pattern));

    await t.test("edits to different lines both stand, and each sees the other's", async () => {
        await type(ann, "noon", "Ann's noon.");
        await type(bo, "dusk", "Bo's dusk.");
        await Promise.all([save(ann), save(bo)]);
        await shows(row(ann, "dusk"), "Bo's dusk.");
        await shows(row(bo, "noon"), "Ann's noon.");
        await scriptHas(/Ann's noon[\s\S]*Bo's dusk/);
    });

    await t.test("edits to different fields of one line both stand", async () => {
        await type(ann, "noon", "Noon again.");
        await type(bo, "noon", "softly", "Direction");
        await save(bo);
        await scriptHas(/softly/);
        await save(ann);
        await scriptHas(/Otto \(softly\): Noon again\./);
    });

    await t.test("a conflict shows both texts, and overwrites nothing unasked", async () => {
        await type(ann, "cafe", "Ann's café.");
        await type(bo, "cafe", "Bo's café.");
        await save(bo);
        await scriptHas(/Bo's café/);
        await save(ann);
        await shows(ann.getByRole("alert"), "Bo's café.");
        await shows(ann.getByRole("alert"), "Ann's café.");
        await assertAccessible(ann);
        await scriptHas(/Bo's café/);
        await button(ann, "Keep mine").click();
        await shows(row(bo, "cafe"), "Ann's café.");
    });

    await t.test("a text editor's change appears, and a broken file is shown", async () => {
        studio.replace("quay.wilco", "can wait", "must wait");
        await shows(row(ann, "wait"), "must wait");
        studio.replace("quay.wilco", "fact coins = 3", "fact coins = = 3");
        await shows(ann, "quay.wilco has errors");
        await shows(row(ann, "wait"), "must wait");
        studio.replace("quay.wilco", "= = 3", "= 3");
        await ann.getByText("quay.wilco has errors").waitFor({ state: "detached" });
    });

    await t.test("text typed into a line that is then deleted can still be had", async () => {
        await type(ann, "coins", "My best line.");
        studio.replace("quay.wilco", /.*#id:coins\n/, "");
        await row(ann, "coins").waitFor({ state: "detached" });
        await ann.getByRole("button", { name: "Unsaved" }).click();
        await shows(ann.getByRole("dialog"), "My best line.");
        await ann.keyboard.press("Escape");
    });

    await t.test("an edit made while the server is down is saved when it is back", async () => {
        await type(ann, "dusk", "Typed in the dark.");
        await studio.stop("SIGKILL");
        await shows(ann, "The connection is lost");
        await save(ann);
        await shows(ann, "Not saved yet");
        await studio.start();
        await shows(row(bo, "dusk"), "Typed in the dark.");
    });

    await t.test("more tabs than a browser has connections all stay live", async () => {
        let tab;
        for (let count = 0; count < 6; count++) {
            tab = await bo.context().newPage();
            await tab.goto("/lines?q=wait");
            await row(tab, "wait").waitFor();
        }
        studio.replace("quay.wilco", "must wait", "will wait");
        await shows(row(tab, "wait"), "will wait");
    });
});
