// The package's declarations, as a TypeScript game meets them. It is compiled, not run.
import { loadWilco, type Output } from "wilco-dialogue";

const wilco = await loadWilco();
const world = wilco.createWorld(wilco.openPack(new Uint8Array()), { pace: "game" });

export function caption(output: Output): string {
    // @ts-expect-error Only some kinds have choices.
    output.choices;
    return output.kind === "menuOpened" ? output.choices[0].text : "";
}

// @ts-expect-error A line is finished by its handle.
world.finish("line");
