// The inkjs side of workloads/story.c. Reads an ink story from standard input and plays it for as
// many menus as the argument says. Prints its best times in seconds (compile, play, save, load),
// then the transcript of two such laps, with a save and a load between them.
import { readFileSync } from "node:fs";
import { Compiler } from "inkjs/full";

const source = readFileSync(0, "utf8");
const menus = Number(process.argv[2]);

/**
 * Node compiles and collects on other threads, so a round counts as the lesser of its processor
 * time and its time on the clock. The best round is one that the JIT has warmed up for.
 * @param {number} rounds
 * @param {number} repeats
 * @param {() => unknown} work
 */
function best(rounds, repeats, work) {
    let least = Number.POSITIVE_INFINITY;
    for (let round = 0; round < rounds; round++) {
        const [usage, start] = [process.cpuUsage(), performance.now()];
        for (let i = 0; i < repeats; i++) {
            work();
        }
        const { user, system } = process.cpuUsage(usage);
        least = Math.min(least, (user + system) / 1e6, (performance.now() - start) / 1e3);
    }
    return least / repeats;
}

const compile = () => new Compiler(source).Compile();
const story = compile();
let turn = 0;

/** @param {string[]} [transcript] */
function playLap(transcript) {
    for (let menu = 0; menu < menus; menu++) {
        if (story.currentChoices.length > 0) {
            story.ChooseChoiceIndex(turn++ % story.currentChoices.length);
        }
        while (story.canContinue) {
            const line = story.Continue();
            transcript?.push(line ?? "");
        }
        transcript?.push(...story.currentChoices.map((choice) => `* ${choice.text}\n`));
    }
}

/** @type {string[]} */
const transcript = [];
playLap(transcript);
const [save, turnAtSave] = [story.state.ToJson(), turn];
const times = [
    best(5, 1, compile),
    best(10, 1, playLap),
    best(20, 100, () => story.state.ToJson()),
    best(20, 100, () => story.state.LoadJson(save)),
];
turn = turnAtSave;
playLap(transcript);
process.stdout.write(`${times.join(" ")}\n${transcript.join("")}`);
