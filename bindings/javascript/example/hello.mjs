// A whole game: it knocks, picks the first choice, and runs for a minute of frames.
import { readFile } from "node:fs/promises";
import { loadWilco } from "wilco-dialogue";

const wilco = await loadWilco();
const pack = wilco.openPack(await readFile("hello.pack"));
const text = wilco.openLanguage(await readFile("hello.text"));
const world = wilco.createWorld(pack, { text });

world.raise("Knock", { from: "Traveller" });
for (let frame = 0; frame < 60 * 60; frame++) {
    world.update(1 / 60);
    for (const output of world.outputs()) {
        if (output.kind === "lineStarted") {
            console.log(`${output.label}: ${output.text}`);
        } else if (output.kind === "menuOpened") {
            world.choose(output.menu, 0);
        } else if (output.kind === "command") {
            console.log(`(the game does ${output.name})`);
        }
    }
}
