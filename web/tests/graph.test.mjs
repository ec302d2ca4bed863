// A writer at the graph editor, with mouse and keyboard alone.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { assertAccessible, button, eventually, shows, startStudio } from "./studio.mjs";

const boxOf = (page, name) => page.getByRole("article", { name, exact: true });
const field = (page, name) => page.locator(".draft").getByLabel(name, { exact: true }).first();
const holds = (studio, text) => eventually(() => assert.equal(studio.read("story.wilco"), text));
const has = (studio, pattern, file = "story.wilco") =>
    eventually(() => assert.match(studio.read(file), pattern));

async function middleOf(locator) {
    await locator.hover();
    const { x, y, width, height } = await locator.boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
}

async function drag(page, from, to) {
    const { x, y } = await middleOf(from);
    await page.mouse.down();
    const end = typeof to === "function" ? await to({ x, y }) : to;
    await page.mouse.move(end.x, end.y, { steps: 3 });
    await page.mouse.up();
}

/** Types a new row. Enter saves it and opens the next, which Escape gives up. */
async function add(page, box, what, fields) {
    await button(box, `Add: ${what}`).click();
    for (const [name, text] of Object.entries(fields)) {
        await field(page, name).fill(text);
    }
    await page.keyboard.press("Enter");
    await box.locator(".face", { hasText: fields.Words ?? fields.Statement }).waitFor();
    if (fields.Words) {
        await eventually(async () => assert.equal(await field(page, "Words").inputValue(), ""));
        await page.keyboard.press("Escape");
    }
}

async function name(page, text) {
    await page.locator("header input:focus").fill(text);
    await page.keyboard.press("Enter");
    await boxOf(page, text).waitFor();
}

const GATE = `event Knock
cast Keeper
cast Ada [player]
fact asked = false

on Knock
    goto Gate

conversation Gate
    Keeper: Who's there?
    * A friend.
        goto wary
    * [if asked] Me again.
        goto inside

    node wary
        Keeper: Come back tomorrow.
        set asked = true

    node inside
        Ada: Thank you.
`;

test("a branching conversation is built from nothing, cleared of warnings and played", async (t) => {
    const studio = await startStudio(t, { from: "fixtures/empty" });
    const page = await studio.visit("/graph", { viewport: { width: 1700, height: 950 } });
    await button(page, "New conversation").click();
    await page.getByLabel("Name").fill("Gate");
    await page.getByLabel("Event that starts it").fill("Knock");
    await page.keyboard.press("Enter");

    const gate = boxOf(page, "Gate");
    await add(page, gate, "Line", { Speaker: "Keeper", Words: "Who's there?" });
    await page.locator(".tree").getByLabel("1 error").first().waitFor();
    await button(gate, "Add cast Keeper").click();
    await add(page, gate, "Choice", { Words: "A friend." });
    await add(page, gate, "Choice", { Words: "Me again.", "Only if": "asked" });

    // A link that ends nowhere makes a node.
    await drag(page, gate.locator(".port").first(), ({ x, y }) => ({ x: x + 80, y: y - 220 }));
    await name(page, "wary");
    await add(page, boxOf(page, "wary"), "Line", {
        Words: "Come back tomorrow.",
        Speaker: "Keeper",
    });
    const corner = await gate.boundingBox();
    await drag(page, button(page, "Node"), { x: corner.x + corner.width + 80, y: corner.y + 260 });
    await name(page, "inside");
    const inside = boxOf(page, "inside");
    await add(page, inside, "Line", { Speaker: "Ada", Words: "Thank you." });
    await button(inside, "Add cast Ada [player]").click();
    await button(gate, "Add fact asked = false").click();

    await inside.locator(".finding.warning").first().waitFor();
    await page
        .locator(".tree li", { hasText: "inside" })
        .getByLabel(/warning/)
        .waitFor();
    await drag(page, gate.locator(".port:not(.linked)").first(), async () => {
        const { x, y } = await inside.boundingBox();
        return { x: x + 100, y: y + 15 };
    });
    await button(boxOf(page, "wary"), "Add: Set").click();
    await page.keyboard.type("as");
    await page.keyboard.press("Tab");
    await page.keyboard.type(" = true\n");
    await holds(studio, GATE);
    await eventually(async () =>
        assert.equal(await page.locator(".finding, .tree .badge").count(), 0),
    );
    await has(studio, /^Gate\.inside -?\d+ -?\d+$/m, "story.layout");

    await button(page, "Play").click();
    await button(page, "Go on from line to line").click();
    const debug = page.getByRole("region", { name: "Debugger" });
    for (const [choice, line] of [
        ["A friend.", "Come back tomorrow."],
        ["Me again.", "Thank you."],
    ]) {
        await debug
            .getByRole("button", { name: /^Knock/ })
            .first()
            .click();
        await page.locator(".playing", { hasText: "Who's there?" }).waitFor();
        await button(debug, "Next").click();
        await button(debug, "A friend.").waitFor();
        assert.equal(await debug.locator(".option").count(), choice === "A friend." ? 1 : 2);
        await button(debug, choice).click();
        await page.locator(".playing", { hasText: line }).waitFor();
        await button(debug, "Next").click();
        await button(debug, "Next").waitFor({ state: "detached" });
    }
    await assertAccessible(page);
    await button(debug, "Keep as a test").click();
    await page.getByLabel("Name").fill("twice");
    await page.keyboard.press("Enter");
    await shows(page, "Kept as tests/twice.play");
    await button(debug, "Step back to here").first().click();
    await button(debug, "Step: next").waitFor();
    for (const command of [["check", "--strict"], ["fmt", "--check"], ["test"]]) {
        execFileSync(process.env.WILCO ?? "../build/wilco", [...command, studio.story]);
    }
});

async function openGate(t, options = {}) {
    const files = { "story.wilco": GATE };
    const studio = await startStudio(t, { from: "fixtures/empty", files, ...options });
    const viewport = { width: 1800, height: 900 };
    return [studio, await studio.visit("/graph/Gate", { viewport, as: options.as })];
}

test("boxes are moved, copied, deleted and brought back, and the text follows", async (t) => {
    const [studio, page] = await openGate(t);
    const heading = (box) => boxOf(page, box).getByRole("heading");
    await drag(page, heading("wary"), ({ x, y }) => ({ x: x + 30, y: y - 90 }));
    await has(studio, /^Gate\.wary /m, "story.layout");
    await heading("inside").click({ modifiers: ["Control"] });
    await page.keyboard.press("Control+d");
    await has(studio, /node wary_2\n[\s\S]*node inside_2\n/);
    await page.keyboard.press("Control+z");
    await holds(studio, GATE);
    await heading("inside").click();
    await page.keyboard.press("c");
    await has(studio, /^Gate\.inside .* collapsed$/m, "story.layout");
    await page.keyboard.press("Delete");
    await has(studio, /Me again\.\n\n {4}node wary\n.*\n.*\n$/);
    await page.keyboard.press("Control+z");
    await holds(studio, GATE);

    await button(page, "Text").click();
    await page.locator(".cm-line", { hasText: "tomorrow" }).click();
    await page.locator(".here", { hasText: "tomorrow" }).waitFor();
    await page.keyboard.press("End");
    await page.keyboard.type(" {");
    await shows(page, "Not saved");
    await page.keyboard.type("asked}");
    await shows(boxOf(page, "wary"), "tomorrow. {asked}");
});

test("what is typed outlasts a refusal, a teammate and a lost connection", async (t) => {
    const [studio, page] = await openGate(t);
    await page.getByRole("button", { name: "Who's there?" }).click();
    await field(page, "Words").fill("Who {goes");
    await page.keyboard.press("Enter");
    await page.locator(".draft [role=alert]").waitFor();
    assert.equal(studio.read("story.wilco"), GATE);

    await field(page, "Words").fill("Who goes there?");
    await studio.stop("SIGTERM");
    await page.keyboard.press("Enter");
    await shows(page, "The studio cannot be reached");
    studio.replace("story.wilco", "Who's there?", "Halt!");
    await studio.start();
    await page.reload();
    assert.equal(await field(page, "Words").inputValue(), "Who goes there?");
    await button(page, "Keep mine").click();
    await has(studio, /Gate\n {4}Keeper: Who goes there\? #id:\w+\n {4}\* A friend/);
});

test("a viewer sees every view and can play, but is offered no edits", async (t) => {
    const [, page] = await openGate(t, {
        accounts: { ann: "--role admin", vic: "--role viewer" },
        as: "vic",
    });
    await page.getByRole("button", { name: "Who's there?" }).click();
    assert.equal(await page.locator(".draft, .adder").count(), 0);
    await button(page, "Rules").click();
    await shows(page, "Only the game raises it.");
    await page.getByRole("link", { name: "asked" }).click();
    await shows(page, "set asked = true");
    await assertAccessible(page);
    await button(page, "Overview").click();
    await page.locator(".place", { hasText: "3 boxes" }).waitFor();
    await page.keyboard.press("p");
    await page
        .locator(".moves")
        .getByRole("button", { name: /^Knock/ })
        .first()
        .click();
    await shows(page.locator(".timeline"), "Who's there?");
});

test("links come from a list, rules are added, and edits reach the running story", async (t) => {
    const [studio, page] = await openGate(t);
    await button(boxOf(page, "wary"), "Link the end to…").click();
    await page.keyboard.type("ins\n");
    await has(studio, /set asked = true\n {8}goto inside\n/);

    const { x, y, width } = await boxOf(page, "inside").boundingBox();
    await page.keyboard.down("Shift");
    await page.mouse.move(x + width + 20, y - 20);
    await page.mouse.down();
    await page.mouse.move(x + width - 40, y + 20, { steps: 3 });
    await page.mouse.up();
    await page.keyboard.up("Shift");
    await page.keyboard.press("Control+x");
    await boxOf(page, "inside").waitFor({ state: "detached" });
    await page.keyboard.press("Control+v");
    await has(studio, /\n\n {4}node inside\n {8}Ada: Thank you\.\n$/);

    await button(page, "Play").click();
    await button(page, "Go on from line to line").click();
    await page.getByLabel("Command").fill("raise Knock");
    await page.keyboard.press("Enter");
    await button(page, "Facts").click();
    await page.getByLabel("asked").selectOption("true");
    studio.replace("story.wilco", "Me again.", "Still me.");
    await shows(boxOf(page, "Gate"), "Still me.");
    await button(page, "Next").click();
    await button(page.locator(".moves"), "Still me.").waitFor();

    await button(page, "Rules").click();
    await button(page, "Add a rule").click();
    await field(page, "Statement").fill("on Knock from Ada if asked");
    await page.keyboard.press("Enter");
    await shows(page.locator(".ranked").first(), "from Ada if asked");
});
