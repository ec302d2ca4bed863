// Rows are selected, carried, linked, completed and named, by those who may.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, button, eventually, shows } from "./studio.mjs";
import { face, holds, openGate, STORY, words } from "./writing.mjs";

const [COME, WIPE] = ["        Keeper: Come in.\n", "        Keeper: Wipe your feet.\n"];
const GOTO = "        goto inside\n";
const boxOf = (page, name) => page.getByRole("article", { name, exact: true });
const hasKeyboard = (page, text) => face(page, text).and(page.locator(":focus")).waitFor();

async function drag(page, from, to) {
    await from.hover();
    await page.mouse.down();
    const { x, y, width, height } = await to.boundingBox();
    await page.mouse.move(x + width / 2, y + height / 2, { steps: 4 });
    await page.mouse.up();
}

test("rows are carried with the mouse", async (t) => {
    const [studio, page] = await openGate(t);
    await face(page, "Come in.").locator(".grip").click();
    await face(page, "Wipe").click({ modifiers: ["Shift"] });
    await shows(page, "2 rows");
    await assertAccessible(page);
    await drag(page, face(page, "Wipe"), face(page, "A friend."));
    const moved = STORY.replace(COME + WIPE, "").replace(GOTO, COME + WIPE + GOTO);
    await holds(studio, moved);
    await boxOf(page, "Gate").locator(".picked", { hasText: "Wipe" }).waitFor();
    await page.getByRole("button", { name: /^Copy/ }).click();
    await button(boxOf(page, "inside"), "Paste rows here").click();
    await holds(studio, moved + COME + WIPE);
    await drag(page, face(page, "Who's"), boxOf(page, "inside").getByRole("heading"));
    await eventually(() =>
        assert.match(studio.read("story.wilco"), /feet\.\n {8}Keeper: Who's there\?\n$/),
    );
    assert.equal(await page.locator(".draft").count(), 0);
});

test("rows are carried with the keyboard", async (t) => {
    const [studio, page] = await openGate(t);
    await face(page, "Come in.").focus();
    await page.keyboard.press("Shift+ArrowDown");
    await shows(page, "2 rows");
    await page.keyboard.press("Control+x");
    const cut = STORY.replace(COME + WIPE, "");
    await holds(studio, cut);
    await shows(page, "Cut 2 rows.");
    await face(page, "Who's").focus();
    await page.keyboard.press("Control+v");
    await holds(studio, cut.replace("there?\n", `there?\n${COME.slice(4)}${WIPE.slice(4)}`));
    await hasKeyboard(page, "Come in.");
    await page.keyboard.press("Alt+ArrowDown");
    await page.keyboard.press("Alt+ArrowRight");
    await holds(studio, cut.replace(GOTO, COME + WIPE + GOTO));
    await page.locator(".rows .rows .picked").first().waitFor();
    await page.keyboard.press("m");
    await page.getByRole("dialog").getByRole("combobox").fill("inside");
    await page.keyboard.press("Enter");
    await holds(studio, STORY);
});

test("what is typed while a line is being saved starts the next", async (t) => {
    const [studio, page] = await openGate(t);
    await button(boxOf(page, "inside"), "Add: Line").click();
    await words(page).fill("Sit.");
    let release;
    const held = new Promise((resolve) => {
        release = resolve;
    });
    await page.route("**/graph/edits", (route) => held.then(() => route.continue()));
    await page.keyboard.press("Enter");
    await page.keyboard.type("Tea");
    release();
    await eventually(async () => assert.equal(await words(page).inputValue(), "Tea"));
    await page.keyboard.type("?\n");
    await holds(studio, `${STORY}        Keeper: Sit.\n        Keeper: Tea?\n`);
});

test("a rule is written beside its twin, line after line", async (t) => {
    const [studio, page] = await openGate(t);
    await button(page, "Rules").click();
    await button(page, "Add a rule").click();
    await page.getByLabel("Statement").press("Enter");
    await button(page.locator(".ranked").last(), "Add: Line").click();
    await page.keyboard.type("Kee");
    await page.keyboard.press("Tab");
    await page.keyboard.type("Go away.\n");
    await face(page, "Go away.").waitFor();
    await words(page).and(page.locator(":focus")).fill("Now.");
    await page.keyboard.press("Enter");
    await holds(studio, `${STORY}\non Knock\n    Keeper: Go away.\n    Keeper: Now.\n`);
});

test("a name is shown before it is changed to fit", async (t) => {
    const [studio, page] = await openGate(t);
    await boxOf(page, "inside").getByRole("heading").dblclick();
    await page.keyboard.type("front hall");
    await shows(page, "It will be front_hall.");
    await page.keyboard.type("?");
    await shows(page, "A name can have only letters, digits and underscores.");
    assert.equal(studio.read("story.wilco"), STORY);
    await page.keyboard.press("Enter");
    await holds(studio, STORY.replaceAll("inside", "front_hall"));
});

test("a link cannot lead to a rule, and a name is completed where the caret is", async (t) => {
    const [studio, page] = await openGate(t);
    await drag(page, boxOf(page, "Gate").locator(".port.linked"), boxOf(page, "on Knock"));
    await shows(page, "A link leads to a node or a conversation.");
    await button(boxOf(page, "inside"), "Add: If").click();
    await page.keyboard.type("not or true");
    for (const _ of " or true") {
        await page.keyboard.press("ArrowLeft");
    }
    await page.keyboard.type(" as");
    await page.keyboard.press("Tab");
    await page.keyboard.type(" or a");
    await page.keyboard.press("Escape");
    const statement = page.getByLabel("Statement");
    assert.equal(await statement.inputValue(), "if not asked or a or true");
    await statement.fill("goto Gate.in");
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await holds(studio, `${STORY}        goto Gate.inside\n`);
});

test("only writers change anything", async (t) => {
    const accounts = {
        ann: "--role admin",
        tom: "--role translator --lang de",
        val: "--role voice",
    };
    const [studio, first] = await openGate(t, { accounts, as: "tom" });
    for (const page of [first, await studio.visit("/graph/Gate", { as: "val" })]) {
        const writes = [];
        page.on("request", (sent) => /edits|layout/.test(sent.url()) && writes.push(sent.url()));
        await drag(page, face(page, "Come in."), face(page, "A friend."));
        await face(page, "Wipe").click({ modifiers: ["Control"] });
        for (const key of ["Control+x", "Control+v", "Delete", "Alt+ArrowUp", "m", "Escape"]) {
            await page.keyboard.press(key);
        }
        await boxOf(page, "inside").getByRole("heading").dblclick();
        for (const key of ["n", "F2", "Delete", "Control+d", "Control+z", "c", "t"]) {
            await page.keyboard.press(key);
        }
        await page.locator(".cm-line", { hasText: "Come in." }).click();
        await page.keyboard.type("x\n");
        assert.equal(await page.locator(".cm-line").count(), STORY.split("\n").length);
        assert.equal(await page.locator(".draft, .adder, .naming, dialog").count(), 0);
        assert.deepEqual(writes, []);
    }
});
