// A small story in the graph editor, for the tests that change it.
import assert from "node:assert/strict";
import { eventually, startStudio } from "./studio.mjs";

export const STORY = `event Knock
cast Keeper
cast Ada [player]
fact asked = false

on Knock
    goto Gate

conversation Gate
    Keeper: Who's there?
    * A friend.
        goto inside

    node inside
        Keeper: Come in.
        Keeper: Wipe your feet.
`;

export const face = (page, text) => page.locator(".rows .face", { hasText: text });
export const words = (page) => page.locator(".draft").getByLabel("Words", { exact: true });
export const holds = (studio, text) =>
    eventually(() => assert.equal(studio.read("story.wilco"), text));

export async function openGate(t, { story = STORY, accounts, ...options } = {}) {
    const files = { "story.wilco": story };
    const studio = await startStudio(t, { from: "fixtures/empty", files, accounts });
    const page = await studio.visit("/graph/Gate", {
        viewport: { width: 1700, height: 850 },
        permissions: ["clipboard-read", "clipboard-write"],
        ...options,
    });
    return [studio, page];
}
