// What an inkjs save does once its story is patched. The README's comparison rests on this; Wilco's
// side is tests/cases/acceptance/edited.play and tests/cases/edits.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Compiler } from "inkjs/full";

/**
 * Plays that many lines of one story, and loads the save into another.
 * @param {string} before
 * @param {number} lines
 * @param {string} after
 */
function patched(before, lines, after) {
    const played = new Compiler(before).Compile();
    for (let line = 0; line < lines; line++) {
        played.Continue();
    }
    const loaded = new Compiler(after).Compile();
    loaded.state.LoadJson(played.state.ToJson());
    return loaded;
}

const lines = "-> call\n== call\nOne.\nTwo.\nThree.\n-> END\n";
const menu = "-> call\n== call\nWell?\n* [Bear]\n  Run.\n* [Fire]\n  Water.\n- -> END\n";

test("an unpatched ink save goes on", () => {
    assert.equal(patched(lines, 2, lines).Continue(), "Three.\n");
});

test("in ink, a line inserted above the save repeats another", () => {
    assert.equal(patched(lines, 2, lines.replace("One.", "New.\nOne.")).Continue(), "Two.\n");
});

test("in ink, a choice inserted into a saved menu shifts the answers", () => {
    const story = patched(menu, 1, menu.replace("* [Bear]", "* [Rain]\n  Coat.\n* [Bear]"));
    assert.equal(story.currentChoices[0]?.text, "Bear");
    story.ChooseChoiceIndex(0);
    assert.equal(story.Continue(), "Coat.\n");
});

test("in ink, a save from a renamed knot does not go on", () => {
    assert.throws(() => {
        const story = patched(lines, 2, lines.replaceAll("call", "radio"));
        assert.equal(story.Continue(), "Three.\n");
    });
});
