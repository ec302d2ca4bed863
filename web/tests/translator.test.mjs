// A translator's work: what is stale, the checks, suggestions, drafts and approval.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, box, button, eventually, row, shows, startStudio } from "./studio.mjs";

test("a translator", async (t) => {
    const studio = await startStudio(t, {
        accounts: { ada: "--role admin", jo: "--role translator --lang de" },
    });
    const page = await studio.visit("/translation?state=todo&kind=line", { as: "jo" });
    const panel = page.getByRole("complementary");
    const target = box(panel, "Translation");
    const fileHas = (pattern) =>
        eventually(() => assert.match(studio.read("locale/de.po"), pattern));

    await t.test("sees what changed in a stale line, approves, and is moved on", async () => {
        await row(page, "cafe").click();
        await shows(panel.locator("del"), "shop");
        await shows(panel, "She has been running.");
        await assertAccessible(page);
        await target.fill("Hat das Café offen?");
        await page.keyboard.press("Control+Enter");
        await fileHas(/msgid "Is the café open\?"\nmsgstr "Hat das Café offen\?"/);
        await page.waitForURL(/line=coins/);
    });

    await t.test("is checked as they type, and cannot approve an error", async () => {
        await target.fill("Du hast {münzen} Münzen.");
        await shows(panel.getByRole("status"), /münzen/);
        await button(panel, "Approve").click();
        await shows(panel.getByRole("alert"), /münzen/);
        assert.doesNotMatch(studio.read("locale/de.po"), /münzen/);
        await target.fill("Du hast noch {coins} Münzen.");
        await button(panel, "Save draft").click();
        await fileHas(/fuzzy[^"]*msgctxt "coins"/);
        await shows(row(page, "coins"), "draft");
    });

    await t.test("starts from a suggestion", async () => {
        await row(page, "dusk").click();
        await panel
            .getByRole("button", { name: /Die Fähre geht um zwölf\. The/ })
            .first()
            .click();
        assert.equal(await target.inputValue(), "Die Fähre geht um zwölf.");
    });

    await t.test("is stopped when the source changes under their text", async () => {
        studio.replace("quay.wilco", "leaves at dusk", "sank at dusk");
        await shows(panel, "sank at dusk");
        await button(panel, "Approve").click();
        await shows(panel, "This line changed while you were typing.");
        await button(panel, "Keep mine").click();
        await fileHas(/sank at dusk\."\nmsgstr "Die Fähre/);
    });

    await t.test("only reads other languages", async () => {
        await page.goto("/translation?language=fr&line=noon");
        assert.equal(await target.isEditable(), false);
    });
});
