// A recording session: an actor at the microphone, and a director in another browser.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { wav } from "./sound.mjs";
import { assertAccessible, button, row, shows, startStudio } from "./studio.mjs";

async function record(page) {
    await page.keyboard.press("r");
    await page.waitForFunction(() => document.querySelector("meter")?.value > 0.1);
    await page.waitForTimeout(1200);
    await page.keyboard.press("r");
}

test("a recording session", async (t) => {
    const studio = await startStudio(t, {
        accounts: { ada: "--role admin", al: "--role voice", di: "--role voice" },
    });
    const actor = await studio.visit("/voice?voice=Otto&state=voice:pickup&view=recording", {
        as: "al",
    });
    const director = await studio.visit("/voice?voice=Otto&line=noon", { as: "di" });
    const take = (page, number) => page.getByRole("listitem").filter({ hasText: `Take ${number}` });

    await t.test("the actor records a take, and the director sees its waveform", async () => {
        await shows(actor, "1 of 3");
        await record(actor);
        await shows(take(actor, 1), "Chosen");
        await take(director, 1).locator("canvas").first().waitFor();
        await shows(row(director, "noon"), "final");
    });

    await t.test("the director's mark reaches the actor", async () => {
        await director.getByLabel("Director's note").fill("Slower, please.");
        await director.keyboard.press("Enter");
        await shows(actor.getByRole("status"), "Slower, please.");
        await assertAccessible(actor);
    });

    await t.test("an upload is a second take, and the first can be chosen and heard", async () => {
        await director.locator("input[type=file]").setInputFiles(wav(2));
        await shows(take(director, 2), "Chosen");
        await button(take(director, 1), "Choose").click();
        await shows(take(actor, 1), "Chosen");
        await button(take(director, 2), "Play").click();
        await button(take(director, 2), "Stop").waitFor();
        await button(take(director, 2), "Play").waitFor();
        assert.equal(await director.getByText("cannot be played").count(), 0);
        await assertAccessible(director);
    });

    await t.test("the actor steps on without skipping a line, and sees its cue", async () => {
        await actor.keyboard.press("ArrowRight");
        await shows(actor, "You have {coins} coins left.");
        await shows(actor, "Is the café open?");
    });

    await t.test("a take that cannot be sent is kept", async () => {
        await studio.stop("SIGKILL");
        await record(actor);
        await shows(actor, "A take for Otto was not saved");
        await studio.start();
        await button(actor, "Send again").click();
        await shows(take(actor, 1), "Chosen");
    });

    await t.test("the recording script downloads", async () => {
        await button(director, "Download").click();
        const [download] = await Promise.all([
            director.waitForEvent("download"),
            director.getByText("Recording script to print").click(),
        ]);
        assert.match(readFileSync(await download.path(), "utf8"), /leaves at dusk/);
    });
});
