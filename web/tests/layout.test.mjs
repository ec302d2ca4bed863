// Every page in both themes and at both widths, and a table taller than a browser allows.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, eventually, PHONE, row, shows, startStudio } from "./studio.mjs";

const pages = {
    l: "Is the café open?",
    v: "missing",
    t: "Hat der Laden",
    p: "By speaker",
    h: "No changes yet",
    i: "The preview appears",
    e: /errors, /,
    s: "Appearance",
};

test("axe finds nothing serious, and nothing spills sideways", async (t) => {
    const studio = await startStudio(t);
    const looks = {
        "light, on a desktop": { colorScheme: "light" },
        "dark, on a phone": { colorScheme: "dark", ...PHONE },
    };
    for (const [name, options] of Object.entries(looks)) {
        await t.test(name, async () => {
            const page = await studio.visit("/settings", options);
            await shows(page, "Appearance");
            for (const [key, text] of Object.entries(pages)) {
                await page.keyboard.type(`g${key}`);
                await shows(page, text);
                await assertAccessible(page);
                assert.equal(
                    await page.evaluate(() => document.documentElement.scrollWidth),
                    page.viewportSize().width,
                );
            }
        });
    }
});

// The server's own tests and benchmark load this many lines. Here the pages are given them made up.
test("the table scrolls through 250,000 lines", async (t) => {
    const total = 250_000;
    const studio = await startStudio(t);
    const page = await studio.visit("/settings");
    const model = await (await page.request.get("/api/v1/lines/noon")).json();
    await page.route("**/api/v1/lines?*", (route) => {
        const query = new URL(route.request().url()).searchParams;
        const offset = Number(query.get("offset"));
        const length = Math.min(Number(query.get("limit")), total - offset);
        const lines = Array.from({ length }, (_, at) => ({ ...model, id: `n${offset + at}` }));
        return route.fulfill({ json: { total, offset, lines } });
    });
    await page.goto("/lines");
    const table = page.getByRole("region", { name: "Lines" });
    const topOf = async (id) => (await row(page, id).boundingBox()).y;
    const isInSight = (id) =>
        eventually(async () => assert.ok((await topOf(id)) > 100 && (await topOf(id)) < 770));

    await isInSight("n0");
    assert.ok((await table.evaluate((element) => element.scrollHeight)) < 2 ** 23);
    await table.evaluate((element) =>
        element.scrollTo(0, (element.scrollHeight - element.clientHeight) / 2),
    );
    await isInSight("n125000");

    // Rows follow the wheel pixel for pixel, and stay put when the scroll bar catches up.
    const before = await topOf("n125000");
    await table.evaluate((element) => element.scrollBy(0, 120));
    await page.waitForTimeout(500);
    assert.ok(Math.abs(before - (await topOf("n125000")) - 120) <= 1);
    assert.ok((await page.locator("tr").count()) < 50);

    await table.evaluate((element) => element.scrollTo(0, element.scrollHeight));
    await isInSight(`n${total - 1}`);
    await page.keyboard.press("Home");
    await isInSight("n0");
    await page.keyboard.press("End");
    await isInSight(`n${total - 1}`);
});
