// In Chromium: plays lookout.html as a playtester would, saving playtest.play, then runs the npm
// package from this folder.
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";

const { chromium } = createRequire(`${process.env.SOURCE}/bindings/javascript/`)("playwright-core");
const browser = await chromium.launch({
    executablePath: execSync("command -v chromium", { encoding: "utf8" }).trim(),
    args: ["--disable-gpu", "--disable-quic"],
});
const page = await browser.newPage({ viewport: { width: 800, height: 700 } });
const errors = [];
page.on("pageerror", (error) => errors.push(error));
const press = (name) => page.getByRole("button", { name }).first().click();

try {
    await page.goto(pathToFileURL("lookout.html").href);
    await page.getByText("Right. Kettle, logbook, radio.").waitFor();
    await page.locator("#moves button").first().click();
    await press("Who's Edie?");
    await press("Undo");
    await page.getByRole("button", { name: "Mara, actually." }).waitFor();
    await page.keyboard.press("1");
    await page.getByText("I'll put that on the mug.").waitFor();
    await page.getByLabel("Language").selectOption("de");
    await page.getByText("I'll put that on the mug.").waitFor({ state: "detached" });
    await page.getByText("Type a command").click();
    await page.getByLabel("Command").fill('get "<i>1</i>"');
    await page.keyboard.press("Enter");
    await page.getByText('= "<i>1</i>"').waitFor();
    await page.screenshot({ path: process.env.WILCO_SCREENSHOT });
    const [download] = await Promise.all([page.waitForEvent("download"), press("Save transcript")]);
    await download.saveAs("playtest.play");

    await page.route("http://localhost/**", async (route) => {
        const path = new URL(route.request().url()).pathname;
        const contentType = path.endsWith(".js") ? "text/javascript" : "text/html";
        await route.fulfill({ contentType, body: path === "/" ? "" : await readFile(`.${path}`) });
    });
    await page.goto("http://localhost/");
    const said = await page.evaluate(async () => {
        const wilco = await (await import("/node_modules/wilco-dialogue/src/index.js")).loadWilco();
        const read = async (path) => (await fetch(path)).arrayBuffer();
        const text = wilco.openLanguage(await read("hello.text"));
        const world = wilco.createWorld(wilco.openPack(await read("hello.pack")), { text });
        world.raise("Knock", { from: "Traveller" });
        return [...world.outputs()].find((output) => output.kind === "lineStarted").text;
    });
    assert.equal(said, "Who's there?");
    assert.deepEqual(errors, []);
} finally {
    await browser.close();
}
