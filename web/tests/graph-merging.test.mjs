// What a writer types in the graph editor meets what others did meanwhile, and neither is lost.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, button, eventually, shows } from "./studio.mjs";
import { face, holds, openGate, STORY, words } from "./writing.mjs";

const line = (page, text) => page.locator(".cm-line", { hasText: text });

async function typeAtEnd(page, text, typed) {
    await line(page, text).click();
    await page.keyboard.press("End");
    await page.keyboard.type(typed);
}

/** Until the function that it gives is called, edits do not reach the studio. */
async function cutOff(page) {
    await page.route("**/graph/edits", (route) => route.abort());
    return () => page.unroute("**/graph/edits");
}

test("text merges with a teammate's, and a conflict is settled by itself", async (t) => {
    const [studio, page] = await openGate(t);
    await button(page, "Text").click();
    const reconnect = await cutOff(page);
    await typeAtEnd(page, "Who's there?", " Speak!");
    await typeAtEnd(page, "Wipe your feet.", " Both.");
    await button(page, "1 unsaved").waitFor();
    const theirs = STORY.replace("Come in.", "Come on in.").replace("your feet", "your boots");
    studio.write("story.wilco", theirs);
    await reconnect();
    const conflicts = page.getByRole("region", { name: "Conflicts" });
    await shows(conflicts, "Wipe your boots.");
    assert.deepEqual(await conflicts.locator("pre").allTextContents(), [
        "Keeper: Wipe your feet. Both.\n",
        "Keeper: Wipe your boots.\n",
    ]);
    await assertAccessible(page);
    await button(conflicts, "Keep mine").click();
    await holds(studio, theirs.replace("there?", "there? Speak!").replace("boots.", "feet. Both."));

    await typeAtEnd(page, "Come on in.", " {");
    await button(page, "Text").click();
    await button(page, "1 unsaved").click();
    await button(page, "Show").click();
    await line(page, "Come on in. {").waitFor();
});

test("an id stays at the end of its line, however words arrive", async (t) => {
    const stamped = STORY.replace("Come in.", "Come in. #id:come");
    const [studio, page] = await openGate(t, { story: stamped });
    await button(page, "Text").click();
    await typeAtEnd(page, "Come in.", " ");
    const method = await page.context().newCDPSession(page);
    await method.send("Input.imeSetComposition", {
        text: "どう",
        selectionStart: 2,
        selectionEnd: 2,
    });
    await method.send("Input.insertText", { text: "どうぞ" });
    await page.keyboard.type("\nKeeper: Sit.");
    await holds(studio, stamped.replace(" #id:come", " どうぞ #id:come\n        Keeper: Sit."));
    await typeAtEnd(page, "Come in.", "");
    await page.evaluate(() => navigator.clipboard.writeText("!\n        Keeper: Quick."));
    await page.keyboard.press("Control+v");
    await page.keyboard.press("Home");
    await page.keyboard.press("Home");
    await eventually(() =>
        assert.match(studio.read("story.wilco"), /どうぞ! #id:come\n {8}Keeper: Quick\.\n/),
    );
    await page.keyboard.press("Backspace");
    await eventually(() =>
        assert.match(studio.read("story.wilco"), /! +Keeper: Quick\. #id:come\n/),
    );
});

test("the caret steps over an id, and keeps its place through others' changes", async (t) => {
    const stamped = STORY.replace("Come in.", "Come in. #id:come");
    const [studio, page] = await openGate(t, { story: stamped });
    await button(page, "Text").click();
    await typeAtEnd(page, "Come in.", "");
    const theirs = stamped.replace("Who's there?", "Halt!").replace("feet", "boots");
    studio.write("story.wilco", theirs);
    await line(page, "boots").waitFor();
    for (const key of ["ArrowLeft", "ArrowLeft", "ArrowLeft", "Shift+End"]) {
        await page.keyboard.press(key);
    }
    await page.keyboard.type("here.");
    for (const _ of " #id:come") {
        await page.keyboard.press("ArrowRight");
    }
    await page.keyboard.press("End");
    await page.keyboard.type(" #id:wipe");
    await holds(studio, theirs.replace("in.", "here.").replace("boots.", "boots. #id:wipe"));
});

test("a row follows its place, and Keep mine replaces theirs", async (t) => {
    const twins = STORY.replace("Wipe your feet.", "Wipe your feet.\n        Keeper: Come in.");
    const [studio, page] = await openGate(t, { story: twins });
    await face(page, "Come in.").last().click();
    await words(page).fill("Come in, I said. #rude");
    studio.replace("story.wilco", "        Keeper: Come in.\n", "");
    await face(page, "Come in.").waitFor({ state: "detached" });
    await words(page).press("Enter");
    await eventually(() =>
        assert.match(
            studio.read("story.wilco"),
            /feet\.\n +Keeper: Come in, I said\. \\#rude #id:\w+\n$/,
        ),
    );

    await face(page, "A friend.").click();
    await words(page).fill("An old friend.");
    studio.replace("story.wilco", "A friend.", "Nobody.");
    await words(page).press("Enter");
    await shows(page, "Someone else has changed this to “* Nobody.”");
    await button(page, "Keep mine").click();
    await eventually(() =>
        assert.match(
            studio.read("story.wilco"),
            /\?\n {4}\* An old friend\. #id:\w+\n {8}goto inside\n\n/,
        ),
    );
});

test("a row is sent again when the studio is back, and written once", async (t) => {
    const [studio, page] = await openGate(t);
    // The studio takes the row, but its answer is lost.
    await page.route("**/graph/edits", async (route) => {
        await route.fetch();
        await route.abort();
    });
    await button(page.getByRole("article", { name: "inside" }), "Add: Line").click();
    await words(page).fill("Sit.");
    await words(page).press("Enter");
    await shows(page, "This will be saved once it is back.");
    await page.unroute("**/graph/edits");
    await page.locator(".draft").waitFor({ state: "detached" });
    await holds(studio, `${STORY}        Keeper: Sit.\n`);

    await face(page, "Sit.").click();
    await words(page).fill("Sit down.");
    await studio.stop("SIGTERM");
    await words(page).press("Enter");
    await shows(page, "This will be saved once it is back.");
    await studio.start();
    await face(page, "Sit down.").waitFor();
});

test("undo outlasts a reload and a teammate, and goes to where it happens", async (t) => {
    const [studio, page] = await openGate(t);
    await face(page, "Come in.").click();
    await words(page).fill("Enter.");
    await words(page).press("Enter");
    await face(page, "Enter.").waitFor();
    studio.replace("story.wilco", "your feet", "your boots");
    await button(page, "Rules").click();
    await page.reload();
    await shows(page, "Only the game raises it.");
    await page.keyboard.press("Control+z");
    await holds(studio, STORY.replace("your feet", "your boots"));
    await page.locator(".board .here", { hasText: "Come in." }).waitFor();
});

test("deleting or cutting does not take a teammate's line unseen", async (t) => {
    const [studio, page] = await openGate(t);
    const theirs = `${STORY}        Keeper: Sit.\n`;
    // Their line arrives between the key and the studio.
    await page.route("**/graph/edits", (route) => {
        studio.write("story.wilco", theirs);
        return route.continue();
    });
    await page.getByRole("heading", { name: "inside" }).click();
    await page.keyboard.press("Control+x");
    await shows(page, "Someone else has just changed inside, so nothing was deleted.");
    await face(page, "Sit.").waitFor();
    assert.equal(studio.read("story.wilco"), theirs);
    await page.keyboard.press("Delete");
    await holds(studio, STORY.replace(/ +goto inside[\s\S]*/, ""));
});
