// A real studio on a copy of a story, and people who visit it in Chromium.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import {
    cpSync,
    existsSync,
    mkdirSync,
    mkdtempSync,
    readFileSync,
    rmSync,
    writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import axe from "axe-core";
import { chromium } from "playwright-core";

export const PASSWORD = "correct horse";
export const PHONE = { viewport: { width: 390, height: 780 }, isMobile: true, hasTouch: true };

const PATIENCE = Number(process.env.WILCO_PATIENCE ?? 30_000);
export const program = process.env.WILCO ?? join(import.meta.dirname, "../../build/wilco");
let launched;

after(async () => (await launched)?.close());

function launch() {
    const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
    launched ??= chromium.launch({
        executablePath: process.env.CHROMIUM ?? onPath.find(existsSync),
        args: ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"],
    });
    return launched;
}

/** Repeats `check` until it stops throwing. */
export async function eventually(check) {
    for (const deadline = Date.now() + PATIENCE; ; await sleep(50)) {
        try {
            return await check();
        } catch (error) {
            if (Date.now() > deadline) {
                throw error;
            }
        }
    }
}

/** Fails on anything that axe rates serious or critical. */
export async function assertAccessible(page) {
    await page.evaluate(`window.axe || (() => { ${axe.source} })(); 0`);
    const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'] })");
    const found = violations
        .filter(({ impact }) => impact === "serious" || impact === "critical")
        .map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
    assert.deepEqual(found, [], page.url());
}

class Studio {
    folder = mkdtempSync(join(tmpdir(), "wilco-pages-"));
    story = join(this.folder, "story");
    data = ["--data", join(this.folder, "data")];
    flags = [];
    contexts = [];
    faults = [];

    read = (name) => readFileSync(join(this.story, name), "utf8");
    write = (name, text) => {
        mkdirSync(dirname(join(this.story, name)), { recursive: true });
        writeFileSync(join(this.story, name), text);
    };
    replace = (name, before, now) => this.write(name, this.read(name).replace(before, now));

    addAccount(name, flags) {
        const words = ["studio", "account", name, this.story, "--password-stdin", ...this.data];
        execFileSync(program, [...words, ...flags.split(" ")], { input: PASSWORD });
        this.flags = ["--accounts"];
    }

    /** Started again after a stop, it has the same address. */
    async start() {
        const port = this.address ? new URL(this.address).port : "0";
        const words = ["studio", this.story, "--port", port, ...this.data, ...this.flags];
        this.server = spawn(program, words, { stdio: ["ignore", "pipe", "inherit"] });
        this.exited = once(this.server, "exit");
        const [greeting] = await Promise.race([once(this.server.stdout, "data"), this.exited]);
        this.address = /http:\/\/[^\s/]+/.exec(greeting)?.[0] ?? assert.fail("it did not start");
    }

    async stop(signal) {
        this.server.kill(signal);
        return (await this.exited)[0];
    }

    /** Opens a path in a browser of its own, signing in if `as` names an account. */
    async visit(path, { as, ...options } = {}) {
        const viewport = { width: 1360, height: 820 };
        const context = await (await launch()).newContext({
            baseURL: this.address,
            viewport,
            ...options,
        });
        this.contexts.push(context);
        context.setDefaultTimeout(PATIENCE);
        context.on("weberror", (error) => this.faults.push(error.error().stack));
        const page = await context.newPage();
        await page.goto(path);
        if (as) {
            await page.getByLabel("Name").fill(as);
            await page.getByLabel("Password").fill(PASSWORD);
            await page.keyboard.press("Enter");
        }
        return page;
    }

    async close() {
        await Promise.all(this.contexts.map((context) => context.close()));
        const status = await this.stop("SIGTERM");
        rmSync(this.folder, { recursive: true });
        assert.deepEqual(this.faults, [], "a page threw");
        assert.equal(status, 0, "the studio did not stop cleanly");
    }
}

/** Starts a studio that lasts as long as the test. `accounts` maps names to their flags. */
export async function startStudio(
    test,
    { from = "fixtures/story", files = {}, accounts = {} } = {},
) {
    const studio = new Studio();
    cpSync(join(import.meta.dirname, from), studio.story, { recursive: true });
    for (const [name, text] of Object.entries(files)) {
        studio.write(name, text);
    }
    for (const [name, flags] of Object.entries(accounts)) {
        studio.addAccount(name, flags);
    }
    await studio.start();
    test.after(() => studio.close());
    return studio;
}

export const row = (page, id) => page.locator(`tr[data-id="${id}"]`);
export const button = (within, name) => within.getByRole("button", { name, exact: true });
export const box = (within, name) => within.getByRole("textbox", { name, exact: true });
export const shows = (within, text) =>
    within.getByText(text).filter({ visible: true }).first().waitFor();
