// An admin lets a producer in, who follows the progress and can change nothing.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
    assertAccessible,
    box,
    button,
    eventually,
    PASSWORD,
    row,
    shows,
    startStudio,
} from "./studio.mjs";

test("an admin and a viewer", async (t) => {
    const studio = await startStudio(t, { accounts: { ada: "--role admin" } });
    const admin = await studio.visit("/settings");
    const dialog = admin.getByRole("dialog");
    let viewer;

    await t.test(
        "a wrong password is refused, and the right one leads where the link did",
        async () => {
            await admin.getByLabel("Name").fill("ada");
            await admin.getByLabel("Password").fill("not the password");
            await button(admin, "Sign in").click();
            await shows(admin, "The name or the password is wrong.");
            await assertAccessible(admin);
            await admin.getByLabel("Password").fill(PASSWORD);
            await button(admin, "Sign in").click();
            await shows(admin, "Signed in as ada");
        },
    );

    await t.test("a token works until it is revoked", async () => {
        await button(admin, "Make a token").click();
        await dialog.getByLabel("What it is for").fill("The game");
        await button(dialog, "Make").click();
        const headers = {
            Authorization: `Bearer ${await admin.getByLabel("Copy this token").inputValue()}`,
        };
        const status = async () =>
            (await fetch(`${studio.address}/api/v1/story`, { headers })).status;
        assert.equal(await status(), 200);
        await button(admin, "Revoke").click();
        await button(dialog, "Revoke").click();
        await eventually(async () => assert.equal(await status(), 401));
    });

    await t.test("the admin adds a language and an account", async () => {
        await button(admin, "Add a language").click();
        await dialog.getByLabel("Language code").fill("ja");
        await button(dialog, "Add").click();
        await shows(admin, "Japanese");
        await button(admin, "Add an account").click();
        await box(dialog, "Name").fill("vic");
        await dialog.getByLabel("Password").fill(PASSWORD);
        await assertAccessible(admin);
        await button(dialog, "Add").click();
        await dialog.waitFor({ state: "detached" });
        await assertAccessible(admin);
    });

    await t.test("the viewer follows a figure to its lines, and is offered no edits", async () => {
        viewer = await studio.visit("/progress", { as: "vic" });
        await viewer.getByRole("region", { name: "German" }).getByText("1 stale").click();
        await row(viewer, "cafe").waitFor();
        assert.equal(await viewer.locator("tr[data-id]").count(), 1);
        await viewer.goto("/lines?line=cafe");
        await shows(viewer.getByRole("complementary"), "She has been running.");
        assert.equal(await viewer.getByRole("textbox").count(), 0);
    });

    await t.test("a removed account is shown the door", async () => {
        await button(admin.getByRole("listitem").filter({ hasText: "vic" }), "Remove").click();
        await button(dialog, "Remove").click();
        await dialog.waitFor({ state: "detached" });
        await viewer.keyboard.type("gh");
        await shows(viewer, "Sign in to the studio");
        await button(admin, "Sign out").click();
        await shows(admin, "Sign in to the studio");
    });
});
