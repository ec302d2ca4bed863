// The graph's debugger, as a writer uses it.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { wav } from "./sound.mjs";
import { assertAccessible, button, program, shows, startStudio } from "./studio.mjs";

const STORY = `cast Ada [player]
cast Keeper
fact asked = false
fact password = "none"
fact coins = 0
event Knock
event Bell

on Knock if asked
    Keeper: You again. #id:again

on Knock
    goto Gate

when silence > 30s
    Keeper: Quiet night.

conversation Gate
    Keeper: Who's there? #id:who
    * A friend.
        goto done
    * Nobody.
        end

    node done
        Keeper: Say {password}, then. #id:say
        set asked = true

conversation Other
    goto done

    node done
        Keeper: Elsewhere.

action Sweep()

goal Night for Keeper
    story Chores
        act Sweep()
    reaction Startled on Bell
        Keeper: My ears!
`;

const GERMAN = `msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\\n"

msgctxt "who"
msgid "Who's there?"
msgstr "Wer da?"
`;

async function openDebugger(t, files, path) {
    const studio = await startStudio(t, { from: "fixtures/empty", files });
    const page = await studio.visit(path, { viewport: { width: 1600, height: 900 } });
    await button(page, "Play").click();
    await button(page, "Go on from line to line").click();
    await page.getByLabel("Command").waitFor();
    const open = (file) => page.locator("input[type=file]").setInputFiles(file);
    return { studio, page, open, timeline: page.getByRole("list", { name: "Timeline" }) };
}

const lit = (page, look, hasText) => page.locator(`.row-line.${look}`, { hasText }).waitFor();
const command = async (page, text) => {
    await page.getByLabel("Command").fill(text);
    await page.getByLabel("Command").press("Enter");
};

test("a conversation is heard, translated, edited, explained and kept", async (t) => {
    const files = { "story.wilco": STORY, "locale/de.po": GERMAN };
    const { studio, page, timeline } = await openDebugger(t, files, "/graph/Other");
    const moves = page.locator(".moves");

    await t.test("the view follows the line, whose take is heard in each language", async () => {
        for (const language of ["en", "de"]) {
            const data = wav(1).buffer;
            const added = await page.request.post(`/api/v1/lines/who/takes/${language}/Keeper`, {
                data,
            });
            assert.equal(added.status(), 201);
        }
        await page.evaluate(() => {
            const { play } = Audio.prototype;
            window.heard = [];
            Audio.prototype.play = function () {
                this.addEventListener("ended", () => window.heard.push(this.src));
                return play.call(this);
            };
        });
        const isHeard = (part) =>
            page.waitForFunction(
                (end) => window.heard.some((source) => source.includes(end)),
                part,
            );
        await command(page, "raise Knock");
        await lit(page, "playing", "Who's there?");
        await page.getByRole("img", { name: "Keeper is here" }).waitFor();
        await isHeard("/who/takes/en/");
        await page.getByLabel("Language").selectOption("German");
        await shows(timeline, "Wer da?");
        await isHeard("/who/takes/de/");
        await button(page, "Go on from line to line").click();
        await lit(page, "waiting", "Nobody.");
        await button(page, "Go on from line to line").click();
    });

    await t.test("a fact is changed, and an edit reaches the line that is playing", async () => {
        await button(page, "Facts").click();
        await page.getByLabel("coins").fill("many");
        await page.getByLabel("coins").press("Enter");
        await shows(page.getByRole("alert"), "many");
        await page.getByLabel("password").fill("swordfish");
        await page.getByLabel("password").press("Enter");
        await page.locator(".changed", { hasText: "password" }).waitFor();
        await button(page, "Timeline").click();
        await button(moves, "A friend.").click();
        await shows(timeline, "Say swordfish, then.");
        studio.replace("story.wilco", "Say {password}", "Whisper {password}");
        await shows(timeline, "Whisper swordfish, then.");
        await lit(page, "playing", "Whisper");
    });

    await t.test("a node of the same name elsewhere stays dark", async () => {
        await page.getByRole("link", { name: "Other", exact: true }).click();
        await shows(page, "Elsewhere.");
        assert.equal(await page.locator(".lit").count(), 0);
    });

    await t.test("an event says why each rule lost, and leads to it", async () => {
        await timeline.getByText("why?").click();
        await timeline
            .getByRole("button", { name: /fails.*on Knock if asked.*asked is false/ })
            .click();
        await lit(page, "here", "on Knock if asked");
        await assertAccessible(page);
    });

    await t.test("a line is interrupted, and stepping back undoes that", async () => {
        await button(moves, "Interrupt").click();
        await shows(timeline, "Keeper is cut off");
        const step = timeline.getByRole("listitem").filter({ hasText: "choose 1" });
        await button(step, "Step back to here").click();
        await button(moves, "Step: interrupt Keeper").waitFor();
        assert.doesNotMatch(await timeline.innerText(), /cut off/);
        await page.getByLabel("Language").selectOption("English");
        await shows(timeline, "lang en");
        await button(moves, "Step: interrupt Keeper").click();
        await button(moves, "Wait 30s").click();
        await shows(timeline, "Quiet night.");
        assert.match(await timeline.innerText(), /wait 30s/);
        await button(moves, "Next").click();
    });

    await t.test("an actor's stack lights up, and shows what is suspended", async () => {
        await button(page, "Behaviour").click();
        await lit(page, "waiting", "story Chores");
        await button(page, "Go to action Sweep()").click();
        await lit(page, "here", "action Sweep");
        await command(page, "raise Bell");
        await lit(page, "playing", "My ears!");
        await lit(page, "suspended", "story Chores");
        await button(page, "Actors").click();
        await page.getByRole("button", { name: /story Chores.*suspended/ }).waitFor();
        await assertAccessible(page);
    });

    await t.test("the run is kept as a test, which passes until the story changes", async () => {
        await button(page, "Keep as a test").click();
        await page.getByLabel("Name").fill("night");
        await page.keyboard.press("Enter");
        await shows(page, "Kept as tests/night.play");
        assert.match(
            studio.read("tests/night.play"),
            /Wer da\?[\s\S]*Whisper swordfish[\s\S]*My ears/,
        );
        execFileSync(program, ["test", studio.story]);
        studio.replace("story.wilco", "My ears!", "Ouch!");
        assert.equal(spawnSync(program, ["test", studio.story]).status, 1);
    });
});

const FLAWED = `cast Ada [player]
cast Keeper
fact locked = false
fact coins = 0
event Knock
event Pay
promise possible not locked
promise always coins < 2

on Knock if not locked
    set locked = true
    Keeper: One moment.
    set locked = false

on Pay if coins < 2
    set coins += 1
    Keeper: Thank you.
    if coins > 5
        Keeper: Too kind.
`;

test("every finding of the explorer opens, and is stepped through to its end", async (t) => {
    const { studio, page, open, timeline } = await openDebugger(
        t,
        { "story.wilco": FLAWED },
        "/graph",
    );
    const { stdout } = spawnSync(program, ["explore", studio.story, "--json"]);
    const { diagnostics } = JSON.parse(stdout);
    assert.deepEqual(
        diagnostics.map(({ code }) => code),
        ["broken-promise", "broken-promise", "never-heard"],
    );
    await open({ name: "report.json", mimeType: "application/json", buffer: stdout });
    const opened = page.getByRole("region", { name: "Opened run" });
    for (const [index, { line, transcript }] of diagnostics.entries()) {
        await page.getByRole("combobox", { name: "Finding" }).selectOption(`${index}`);
        await button(opened, `story.wilco:${line}`).waitFor();
        const lines = (transcript ?? "").trim().split("\n");
        for (const step of lines.filter((text) => /^> (?!step on)/.test(text))) {
            await button(page, `Step: ${step.slice(2)}`).click();
        }
        await (transcript
            ? shows(timeline, lines.at(-1))
            : shows(opened, "nothing to step through"));
    }
    await shows(opened.locator("code"), "Keeper: Too kind.");
    await opened.getByRole("button", { name: /^story/ }).click();
    await lit(page, "here", "Too kind.");
    await assertAccessible(page);
});

const { WILCO_BUILD } = process.env;
const needsBuild = { skip: !WILCO_BUILD && "WILCO_BUILD names no build with studio_tester in it" };

test("a game's recording is stepped through line by line", needsBuild, async (t) => {
    const script = readFileSync(join(import.meta.dirname, "fixtures/recorded/story.wilco"));
    const { studio, page, open, timeline } = await openDebugger(
        t,
        { "story.wilco": script },
        "/graph",
    );
    execFileSync(program, ["build", studio.story, "-o", studio.folder]);
    const game = join(WILCO_BUILD, "tests/studio/studio_tester");
    const recording = join(studio.folder, "tester.recording");
    writeFileSync(recording, execFileSync(game, [join(studio.folder, "story")]));
    await open(recording);
    await shows(page, "tester.recording");
    for (const said = []; said.length < 4; ) {
        const answered = page.waitForResponse(/commands$/);
        await page.keyboard.press(".");
        const [{ entries }] = (await (await answered).json()).steps;
        for (const { text } of entries.filter(({ kind }) => kind === "line")) {
            said.push(text);
            await lit(page, "playing", text);
        }
    }
    assert.deepEqual(await timeline.locator(".entry-line").allInnerTexts(), [
        "Keeper Who's there?",
        "Keeper At this hour?",
        "Keeper Well, come in.",
        "Keeper Mind the step.",
    ]);
});
