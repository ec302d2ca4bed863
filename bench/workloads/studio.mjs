// The studio under a team's load: 50 clients search and edit a story in 12 languages, each with an
// event stream open, at 25,000 lines and then at 250,000.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { Agent, get, request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const wilco = process.env.WILCO ?? "build/wilco";
const languages = "ar de es fr it ja ko pl pt-BR ru tr zh".split(" ");
const speakers = Array.from({ length: 40 }, (_, i) => `Speaker${i}`);
const clients = 50;
const seconds = 30;
const linesPerFile = 1000;
const linesPerScene = 25;

let seed = 1;
/** @param {number} bound */
function random(bound) {
    seed = (seed * 48271) % 2147483647;
    return Math.floor((seed / 2147483647) * bound);
}

const syllables = "ba re lo mi tu sen kor vay the ing ash ul pre don fi gra que st ow ez".split(
    " ",
);
const vocabulary = Array.from({ length: 20000 }, (_, i) =>
    Array.from({ length: i < 50 ? 1 : 2 + random(3) }, () => syllables[random(20)]).join(""),
);

// Zipf's law: a few words are in most lines, and most words in few.
const word = () => vocabulary[Math.floor(vocabulary.length ** (random(1e6) / 1e6)) - 1];
const sentence = () => `${Array.from({ length: 5 + random(10) }, word).join(" ")}.`;

/** @param {number} line */
const idOf = (line) => `${line}`.padStart(7, "0");
/** @param {number} line */
const fileOf = (line) => `act${`${Math.floor(line / linesPerFile)}`.padStart(3, "0")}.wilco`;

/**
 * Returns the text of every line.
 * @param {string} folder
 * @param {number} count
 */
function writeStory(folder, count) {
    const texts = Array.from({ length: count }, sentence);
    mkdirSync(join(folder, "locale"), { recursive: true });
    writeFileSync(join(folder, "cast.wilco"), speakers.map((name) => `cast ${name}\n`).join(""));
    for (let first = 0; first < count; first += linesPerFile) {
        const rows = texts.slice(first, first + linesPerFile).map((text, i) => {
            const scene = `Scene${first + i}`;
            const opening = `event ${scene}\non ${scene}\n    goto ${scene}\nconversation ${scene}\n`;
            const line = `    ${speakers[random(speakers.length)]}: ${text} #id:${idOf(first + i)}\n`;
            return i % linesPerScene === 0 ? opening + line : line;
        });
        writeFileSync(join(folder, fileOf(first)), rows.join(""));
    }
    execFileSync(wilco, ["stamp", folder], { stdio: "ignore" });
    for (const language of languages) {
        const entries = texts.map(
            (text, i) => `msgctxt "${idOf(i)}"\nmsgid "${text}"\nmsgstr "${language}: ${text}"\n\n`,
        );
        const header = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n\n';
        writeFileSync(join(folder, "locale", `${language}.po`), header + entries.join(""));
    }
    return texts;
}

/** @param {string} folder */
async function start(folder) {
    const args = ["studio", join(folder, "story"), "--data", join(folder, "data"), "--port", "0"];
    const server = spawn(wilco, args, { stdio: ["ignore", "pipe", "inherit"] });
    const [greeting] = await Promise.race([once(server.stdout, "data"), once(server, "exit")]);
    const port = `${greeting}`.match(/localhost:(\d+)/)?.[1];
    assert(port, "the studio did not start");
    return { server, api: `http://127.0.0.1:${port}/api/v1` };
}

const agent = new Agent({ keepAlive: true });

/**
 * Any answer but 200 fails the benchmark.
 * @param {string} method
 * @param {string} url
 * @param {{body?: object, times?: number[]}} options
 * @returns {Promise<any>}
 */
async function ask(method, url, { body, times } = {}) {
    const began = performance.now();
    const sent = request(url, { method, agent }).end(body && JSON.stringify(body));
    const [response] = await once(sent, "response");
    const chunks = await response.toArray();
    times?.push(performance.now() - began);
    if (response.statusCode !== 200) {
        throw new Error(`${method} ${url}: ${response.statusCode} ${Buffer.concat(chunks)}`);
    }
    // All the clients share one thread, so parsing timed replies would be timed as the server's.
    return times ? undefined : JSON.parse(Buffer.concat(chunks).toString());
}

/**
 * What has been typed so far of a word or two, half the time with a filter.
 * @returns {Record<string, string>}
 */
function search() {
    const typed = random(3) === 0 ? `${word()} ${word()}` : word();
    const q = typed.slice(0, 1 + random(typed.length + 3));
    const filters = [
        { speaker: speakers[random(speakers.length)] },
        { state: "wired,de:approved" },
    ];
    return { q, ...filters[random(4)] };
}

/**
 * Acts about twice a second: four searches to each edit, of lines that are this client's alone.
 * @param {string} api
 * @param {number} client
 * @param {string[]} texts
 * @param {{searches: number[], edits: number[]}} times
 */
async function work(api, client, texts, times) {
    const stream = get(`${api}/events`, (response) => response.resume().on("error", () => {}));
    for (const end = Date.now() + seconds * 1000; Date.now() < end; ) {
        await sleep(random(1000));
        if (random(5) > 0) {
            await ask("GET", `${api}/lines?${new URLSearchParams(search())}`, {
                times: times.searches,
            });
        } else {
            const line = random(texts.length / clients) * clients + client;
            const url = `${api}/lines/${idOf(line)}`;
            const { version } = await ask("GET", url);
            texts[line] = sentence();
            await ask("PATCH", url, { body: { version, text: texts[line] }, times: times.edits });
        }
    }
    stream.destroy();
}

/**
 * @param {string} api
 * @param {string} story
 * @param {string[]} texts
 */
async function checkAnswers(api, story, texts) {
    for (const q of vocabulary.slice(100, 110)) {
        const { total } = await ask("GET", `${api}/lines?kind=line&q=${q}`);
        assert.equal(total, texts.filter((text) => text.includes(q)).length, `the search for ${q}`);
    }
    for (let first = 0; first < texts.length; first += linesPerFile) {
        const saved = readFileSync(join(story, fileOf(first)), "utf8").matchAll(/: (.*) #id:/g);
        const words = Array.from(saved, (match) => match[1]);
        assert.deepEqual(words, texts.slice(first, first + linesPerFile));
    }
}

/** @param {string} api */
async function translate(api) {
    /** @type {number[]} */
    const times = [];
    for (let line = 0; line < 9; line++) {
        const url = `${api}/lines/${idOf(line)}`;
        const { version } = (await ask("GET", `${url}?language=de`)).translation;
        const body = { version, text: sentence(), state: "approved" };
        await ask("PUT", `${url}/translations/de`, { body, times });
    }
    return times;
}

/**
 * @param {number[]} times
 * @param {number} share
 */
const percentile = (times, share) => times.sort((a, b) => a - b)[Math.floor(times.length * share)];

/** @param {number} count */
async function measure(count) {
    const folder = mkdtempSync(join(tmpdir(), "wilco-bench-"));
    const texts = writeStory(join(folder, "story"), count);
    const began = performance.now();
    const { server, api } = await start(folder);
    try {
        const firstStart = (performance.now() - began) / 1000;
        const times = { searches: [], edits: [] };
        await Promise.all(Array.from({ length: clients }, (_, i) => work(api, i, texts, times)));
        await checkAnswers(api, join(folder, "story"), texts);
        const translation = percentile(await translate(api), 0.5);
        const status = readFileSync(`/proc/${server.pid}/status`, "utf8");
        const memory = Number(status.match(/VmHWM:\s*(\d+)/)?.[1]) / 1024;
        const [searches, edits] = [percentile(times.searches, 0.95), percentile(times.edits, 0.95)];
        return { firstStart, searches, edits, translation, memory };
    } finally {
        server.kill();
        await once(server, "exit");
        rmSync(folder, { recursive: true });
    }
}

const small = await measure(25000);
const large = await measure(250000);
const beside = "25,000 lines";
for (const row of [
    { what: "Studio, 250,000 lines: a search, p95", value: large.searches, unit: "ms", limit: 50 },
    { what: "The same", value: large.searches, other: small.searches, times_the_cost: 3 },
    { what: "An edit acknowledged, p95", value: large.edits, limit: 100 },
    { what: "The same", value: large.edits, other: small.edits, times_the_cost: 3 },
    { what: "A translation saved, median", value: large.translation, other: small.translation },
    { what: "The first start", value: large.firstStart, other: small.firstStart, unit: "s" },
    { what: "Peak memory", value: large.memory, other: small.memory, unit: "MB" },
]) {
    console.log(JSON.stringify({ unit: "ms", beside, ...row }));
}
