// What the transcripts do not reach in the npm package: types, mistakes, queries and lifetimes.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { loadWilco } from "wilco-dialogue";

const wilco = await loadWilco();
const pack = wilco.openPack(readFileSync("inn.pack"));
const text = wilco.openLanguage(readFileSync("inn.text"));
const queries = { price: (who) => who.length, motto: () => "Skål 🙂" };
const world = wilco.createWorld(pack, { text, queries, pace: "game" });
pack.close();
text.close();
const next = (kind) => [...world.outputs()].find((output) => output.kind === kind);

for (const [fact, value] of Object.entries({
    coins: 2.5,
    sign: "\ufeffé\n",
    tide: "high",
    owner: "Ann",
})) {
    world.set(fact, value);
    assert.equal(world.get(fact), value);
}
world.set("owner", null);
assert.equal(world.get("owner"), null);
assert.throws(() => world.set("coins", "3"), { code: "wrongType", message: /coins.*number/ });
assert.throws(() => world.set("tide", "ebb"), { name: "WilcoError" });
assert.throws(() => world.set("sign", "a\0b"), { code: "invalid" });
assert.throws(() => world.raise("Aks"), { code: "unknown", message: /Aks/ });
assert.throws(() => world.raise("Tip", { args: { amuont: 1 } }), { message: /amuont/ });
assert.throws(() => world.load(new Uint8Array(9)), { code: "damaged" });
assert.throws(() => wilco.openPack(readFileSync("inn.text")), { code: "damaged" });

world.arrive("Zoë", "Guest");
assert.deepEqual(
    world.why("Ask").map((note) => note.verdict),
    ["won"],
);
world.raise("Ask", { from: "Zoë" });
const line = next("lineStarted");
assert.deepEqual(
    [line.speaker, line.text, line.direction, line.tags],
    ["Ann", "That's 3. Skål 🙂", "dryly", ["tired", "mood:low"]],
);
assert.deepEqual([world.finish(line.line), world.finish(line.line)], [true, false]);

world.reserve({ outputBytes: 1 << 24 }); // The memory grows, and so moves.
world.watch("event", "Tip");
world.raise("Tip", { from: "Zoë", args: { note: "soup", amount: 2 } });
const heard = next("eventHeard");
assert.deepEqual([heard.from, heard.values], ["Zoë", [2, "soup"]]);

const accented = wilco.openLanguage(readFileSync("inn.pseudo-accent.text"));
world.setLanguages({ text: accented });
accented.close();
const again = next("lineStarted");
assert.match(again.text, /2.*soup/);
assert.notEqual(again.text, "2 for soup.");
assert.ok(world.interrupt(again.talk));
assert.equal(next("lineEnded").reason, "cut");

world.raise("Tip", { from: "Zoë" });
world.forget("Zoë");
assert.equal(next("eventHeard").from, "Zoë");
assert.throws(() => world.leave("Zoë"), { code: "unknown" });

queries.price = () => {
    throw new RangeError("the game's own");
};
assert.throws(() => world.update(0.1), RangeError);
queries.price = () => world.get("coins");
world.update(0.1);

world.destroy();
assert.throws(() => world.update(0.1), { code: "invalid" });
assert.throws(() => wilco.createWorld(pack), { message: /closed/ });
