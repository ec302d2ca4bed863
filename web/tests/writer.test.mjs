// A writer's work: finding, editing, tagging, deleting, restoring and importing lines.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { assertAccessible, box, button, eventually, row, shows, startStudio } from "./studio.mjs";

const ids = (page) =>
    page.locator("tr[data-id]").evaluateAll((rows) => rows.map((tr) => tr.dataset.id));
const lists = (page, expected) =>
    eventually(async () => assert.deepEqual(await ids(page), expected));

test("a writer", async (t) => {
    const studio = await startStudio(t, {
        accounts: { ada: "--role admin", wren: "--role writer" },
    });
    const page = await studio.visit("/lines?q=CAFE", { as: "wren" });
    const original = studio.read("quay.wilco");
    const scriptIs = (text) => eventually(() => assert.equal(studio.read("quay.wilco"), text));
    const scriptHas = (pattern) =>
        eventually(() => assert.match(studio.read("quay.wilco"), pattern));

    await t.test("searches in any script, and the address keeps the filters", async () => {
        await lists(page, ["cafe"]);
        await page.getByLabel("Search").fill("渡し");
        await lists(page, ["wait"]);
        await shows(page, "<b>渡し船</b>");
        await page.getByLabel("Search").fill("ferry");
        await button(page, "Speaker").click();
        await page.getByRole("combobox").fill("ott");
        await page.keyboard.press("Enter");
        await page.waitForURL(/(?=.*q=ferry)(?=.*speaker=Otto)/);
        await page.reload();
        await lists(page, ["noon", "dusk"]);
    });

    await t.test("downloads the view", async () => {
        await button(page, "Download").click();
        const [download] = await Promise.all([
            page.waitForEvent("download"),
            page.getByText("Comma-separated").click(),
        ]);
        const sheet = readFileSync(await download.path(), "utf8");
        assert.match(sheet, /leaves at dusk/);
        assert.doesNotMatch(sheet, /café/);
        assert.equal(download.suggestedFilename(), "quay-lines.csv");
    });

    await t.test("edits from the keyboard, changing only those bytes", async () => {
        await page.goto("/lines?q=noon");
        await lists(page, ["noon"]);
        await page.keyboard.press("j");
        await page.keyboard.press("Enter");
        await page.keyboard.type(" Sharp.");
        await page.keyboard.press("Enter");
        await box(page, "Text").waitFor({ state: "detached" });
        await page.keyboard.press("d");
        await page.keyboard.type("bored");
        await page.keyboard.press("Enter");
        await scriptIs(
            original.replace(
                "Otto: The ferry leaves at noon.",
                "Otto (bored): The ferry leaves at noon. Sharp.",
            ),
        );
    });

    await t.test("keeps a refused edit through a reload", async () => {
        await row(page, "noon").getByTitle("Edit the text").click();
        await box(page, "Text").fill("At noon, for {nickels}.");
        await page.keyboard.press("Enter");
        await shows(page.getByRole("alert"), /nickels/);
        await page.reload();
        await row(page, "noon").getByTitle("Not saved yet").click();
        assert.equal(await box(page, "Text").inputValue(), "At noon, for {nickels}.");
        await page.keyboard.press("Escape");
        await shows(row(page, "noon"), "Sharp.");
    });

    await t.test("sees the context, comments, and goes back to the first version", async () => {
        await row(page, "noon").getByText("Otto").click();
        const panel = page.getByRole("complementary");
        await shows(panel, "Is the café open?");
        await button(panel, "Comments").click();
        await box(panel, "Write a comment").fill("Too curt?");
        await button(panel, "Comment").click();
        await row(page, "noon").getByLabel("1 comment").waitFor();
        await button(panel, "History").click();
        await shows(panel.locator("ins"), "Sharp.");
        await assertAccessible(page);
        await button(panel, "Restore").last().click();
        await scriptIs(original);
    });

    await t.test("lists, tags, deletes and restores many lines", async () => {
        await page.goto("/lines?q=ferry");
        await page.getByLabel("Select all").click();
        await button(page, "Add to list").click();
        await page.getByRole("combobox").fill("Timetable");
        await page.keyboard.press("Enter");
        await page.getByRole("link", { name: "Timetable" }).click();
        await lists(page, ["noon", "dusk"]);
        await page.getByLabel("Select all").click();
        await button(page.getByLabel("Selected lines"), "Tag").click();
        await page.getByRole("combobox").fill("times");
        await page.keyboard.press("Enter");
        await scriptHas(/noon\..*#times[\s\S]*dusk\..*#times/);
        await shows(row(page, "noon"), "times");
        const tagged = studio.read("quay.wilco");
        await row(page, "noon").getByLabel("Select").click();
        await button(page, "Delete").click();
        await button(page.getByRole("dialog"), "Delete").click();
        await lists(page, ["dusk"]);
        await button(page, "Show").click();
        await button(page, "Restore").click();
        await scriptIs(tagged);
    });

    await t.test("previews and imports a screenplay", async () => {
        await page.goto("/import");
        await box(page, "Screenplay").fill(
            "# Night\n\nOTTO (yawning)\nLast boat.\n\nPIA\nWait for me!\n",
        );
        await page.getByLabel("Name of the new script").fill("Night boat");
        await shows(page, "New speakers: PIA");
        await assertAccessible(page);
        await button(page, "Add to the story").click();
        await shows(page.getByRole("table"), "Wait for me!");
        assert.match(studio.read("night-boat.wilco"), /Otto \(yawning\): Last boat\./);
    });
});
