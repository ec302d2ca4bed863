// Plays the story that follows this script in the page. All its state is the list of commands
// given so far, so undoing, and changing language, play that list again from the start.

/** @typedef {{ command: string, label: string }} Step */

/** @param {string} selector */
const find = (selector) => /** @type {HTMLInputElement} */ (document.querySelector(selector));

/** @param {string} hex */
const fromHex = (hex) =>
    Uint8Array.from({ length: hex.length / 2 }, (_, i) =>
        Number.parseInt(hex.slice(2 * i, 2 * i + 2), 16),
    );

/** @type {{ name: string, player: string, story: string, texts: { code: string, bytes: string }[] }} */
const built = JSON.parse(find("#built").textContent);
const compiled = await WebAssembly.compile(fromHex(built.player));
const story = fromHex(built.story);

/** @type {Step[]} */
let steps = [];
let transcript = "";
/** @type {string[]} */
let menu = [];
/** @type {WebAssembly.Exports} */
let player;

/** @param {string} name @param {number[]} args @returns {number} */
const call = (name, ...args) => /** @type {CallableFunction} */ (player[name])(...args);

/** @param {number} at */
const bytesAt = (at) =>
    new Uint8Array(/** @type {WebAssembly.Memory} */ (player.memory).buffer, at);

/** @param {number} at */
const stringAt = (at) => new TextDecoder().decode(bytesAt(at).subarray(0, bytesAt(at).indexOf(0)));

/** @param {Uint8Array} bytes */
function put(bytes) {
    const at = call("malloc", bytes.length);
    bytesAt(at).set(bytes);
    return at;
}

/** @param {string} style @param {string} text */
function say(style, text, speaker = "") {
    const paragraph = Object.assign(document.createElement("p"), { className: style, dir: "auto" });
    if (speaker) {
        paragraph.append(
            Object.assign(document.createElement("b"), { textContent: `${speaker}: ` }),
        );
    }
    paragraph.append(text);
    find("#log").append(paragraph);
}

/** @param {string} place @param {Step} step */
function addButton(place, step, disabled = false) {
    const button = Object.assign(document.createElement("button"), {
        textContent: step.label,
        dir: "auto",
        disabled,
    });
    button.addEventListener("click", () => take(step));
    find(place).append(button);
}

/** @param {string} what @param {string} label @param {string} text @param {number} number */
function show(what, label, text, number) {
    if (what === "menu") {
        menu = text.split("\n");
    } else if (what === "choice") {
        const index = find("#choices").children.length;
        const caption = menu[index].trim().replace(number ? /$/ : / \(disabled\)$/, "");
        addButton("#choices", { command: `choose ${index + 1}`, label: caption }, !number);
    } else if (what === "move") {
        addButton("#moves", { command: label, label: text || label.replace(/^raise /, "") });
    } else if (what !== "timer") {
        say(what, text, label);
    } else if (number >= 0) {
        const seconds = Math.ceil(number * 10) / 10;
        addButton("#moves", { command: `wait ${seconds}s`, label: `Wait ${seconds} s` });
    }
}

/** @param {string} command */
function run(command) {
    const at = put(new TextEncoder().encode(`${command}\0`));
    transcript += `> ${command}\n${stringAt(call("run", at))}`;
    call("free", at);
}

/** @param {Step} step */
function play(step) {
    say("done", step.label);
    run(step.command);
}

function offer() {
    find("#choices").replaceChildren();
    find("#moves").replaceChildren();
    call("offer");
    if (!find("main button")) {
        find("#moves").textContent = "Nothing more happens.";
    }
    find("#undo").disabled = steps.length === 0;
    if (document.activeElement === document.body) {
        find("main button:enabled")?.focus({ preventScroll: true });
    }
    find("details").scrollIntoView({ block: "nearest" });
}

/** @param {Step} step */
function take(step) {
    steps.push(step);
    play(step);
    offer();
}

/** @param {Step[]} kept */
async function replay(kept, chosen = built.texts[Number(find("#language").value)]) {
    steps = kept;
    /** @type {(what: number, label: number, text: number, number: number) => void} */
    const relay = (what, label, text, number) =>
        show(stringAt(what), stringAt(label), stringAt(text), number);
    const noStreams = new Proxy({}, { get: () => () => 0 });
    player = (
        await WebAssembly.instantiate(compiled, {
            page: { show: relay },
            wasi_snapshot_preview1: noStreams,
        })
    ).exports;
    call("_initialize");
    const words = fromHex(chosen.bytes);
    document.documentElement.lang = chosen.code;
    find("#log").replaceChildren();
    const opening = call("open", put(story), story.length, put(words), words.length);
    if (!opening) {
        say("problem", "This page is damaged. Ask for a new copy.");
        return;
    }
    transcript = stringAt(opening);
    run("actions 3s"); // There is no game here to carry actions out.
    steps.forEach(play);
    offer();
}

document.title = built.name;
find("h1").textContent = built.name;
find("#language").append(...built.texts.map(({ code }, i) => new Option(code, String(i))));
find("#language").hidden = built.texts.length < 2;
find("#language").addEventListener("change", () => replay(steps));
find("#undo").addEventListener("click", () => replay(steps.slice(0, -1)));
find("#restart").addEventListener("click", () => replay([]));
find("#download").addEventListener("click", async () => {
    await replay(steps, built.texts[0]); // Tests run in the source language.
    const href = URL.createObjectURL(new Blob([transcript], { type: "text/plain" }));
    Object.assign(document.createElement("a"), { href, download: `${built.name}.play` }).click();
    await replay(steps);
});
find("form").addEventListener("submit", (event) => {
    event.preventDefault();
    const command = find("input").value.trim();
    find("input").value = "";
    if (command) {
        take({ command, label: command });
    }
});
document.addEventListener("keydown", (event) => {
    const plain = !event.ctrlKey && !event.metaKey && !event.altKey;
    if (plain && /^[1-9]$/.test(event.key) && event.target !== find("input")) {
        find(`#choices button:nth-child(${event.key})`)?.click();
    }
});
await replay([]);
