// The language server, as an editor sees it.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Editor, program } from "./editor.mjs";

const talk = `on Radio from Nora if cans > 0
    abel: 😀😀 You have {cans} cans.
    set cans += 1
    set mood = tense
    goto Smoke.after

conversation Smoke
    node after
        Nora [if mood == calm and day.met and Abel.health > 1]: Bye. #id:bye
        set day.met = true
`;
const world = `cast Nora [player]
cast Abel
// How many *empty* ones she carries.
fact cans = 1
fact mood: calm | tense
fact Abel.health = 5
board day
fact day.met = false
event Radio(volume: number)
`;
const story = { "talk.wilco": talk, "world.wilco": world };
const codes = (diagnostics) => diagnostics.map(({ code }) => code);

for (const [name, newline] of [
    ["LF", "\n"],
    ["CRLF", "\r\n"],
    ["CR", "\r"],
]) {
    test(`diagnostics follow typing, in UTF-16 units, with ${name}`, async (t) => {
        const editor = await Editor.start(t, {
            ...story,
            "talk.wilco": talk.replaceAll("\n", newline),
        });
        assert.deepEqual(await editor.diagnostics(), []);
        const start = editor.at("{can‸s}");
        await editor.change("z", { start, end: start });
        const [error, ...rest] = await editor.diagnostics();
        assert.deepEqual([error.code, error.severity, rest], ["unknown-name", 1, []]);
        assert.deepEqual(error.range.start, { line: 1, character: 25 });
        assert.equal(editor.document().getText(error.range), "canzs");
        await editor.change("", { start, end: editor.at("{canz‸s}") });
        assert.deepEqual(await editor.diagnostics(), []);
    });
}

test("findings come and go in files that are not open", async (t) => {
    const editor = await Editor.start(t, story);
    const other = editor.uri("world.wilco");
    await editor.change(talk.replace("    set cans += 1\n", ""));
    const [finding] = await editor.diagnostics(other);
    assert.deepEqual([finding.code, finding.severity], ["never-set", 2]);
    assert.equal(editor.show(finding.relatedInformation[0].location), "talk.wilco:1:cans");
    await editor.connection.sendNotification("textDocument/didClose", {
        textDocument: { uri: editor.current },
    });
    await editor.diagnostics(other, (list) => list.length === 0);
});

test("a change on disk is noticed", async (t) => {
    const editor = await Editor.start(t, story);
    await editor.diagnostics();
    editor.write("world.wilco", world.replace("cast Nora [player]\n", ""));
    await editor.diagnostics(editor.current, (list) => codes(list).includes("unknown-name"));
});

test("files that were never saved are checked too", async (t) => {
    const editor = await Editor.start(t, story);
    await editor.open("new.wilco", "on Radio if volume > 1\n    Abel: Loud.\n    Nobody: Hm.\n");
    assert.deepEqual(codes(await editor.diagnostics()), ["unknown-name"]);
    await editor.open("untitled:Untitled-1", "fact lonely = 1 // \ud83d\n");
    assert.deepEqual(codes(await editor.diagnostics()), ["never-read"]);
});

test("completion knows where it is", async (t) => {
    const editor = await Editor.start(t, story);
    const offered = async (line) => {
        await editor.change(`${talk}${line}`);
        const { items } = await editor.ask("completion", editor.document().positionAt(1e6));
        return items.map(({ textEdit }) => textEdit.newText);
    };
    const inside = "        ";
    assert.deepEqual(await offered("on "), ["Radio"]);
    assert.deepEqual(await offered("conv"), ["conversation"]);
    assert.deepEqual(await offered("on Radio if vol"), ["volume"]);
    assert.deepEqual(await offered("on Radio [coo"), ["cooldown"]);
    assert.deepEqual(await offered("fact "), []);
    assert.deepEqual(await offered(`${inside}ab`), ["Abel: "]);
    assert.deepEqual(await offered(`${inside}goto `), ["after", "Smoke"]);
    assert.deepEqual(await offered(`${inside}goto Smoke.`), ["after"]);
    assert.deepEqual(await offered(`${inside}set day.`), ["met"]);
    assert.deepEqual(await offered(`${inside}if sender.he`), ["health"]);
    assert.deepEqual(await offered(`${inside}reuse `), ["bye"]);
    assert.deepEqual(await offered(`${inside}* [sa`), ["say"]);
    assert.deepEqual(await offered(`${inside}* [if cans > 1, sa`), ["say"]);
    assert.deepEqual(await offered(`${inside}Abel: 😀 {cans`), ["cans"]);
    assert.deepEqual((await offered(`${inside}if mood == `)).slice(0, 2), ["calm", "tense"]);
    for (const prose of ["Abel: I can", "Abel: Well.", "* Go to ", "// set ", "Abel (to "]) {
        assert.deepEqual(await offered(inside + prose), [], prose);
    }
});

test("hover, definitions and references cross files", async (t) => {
    const editor = await Editor.start(t, story);
    const cans = editor.at("{c‸ans}");
    const { contents } = await editor.ask("hover", cans);
    assert.equal(
        contents.value,
        "```wilco\nfact cans = 1\n```\nHow many \\*empty\\* ones she carries.\n\n" +
            "Set at talk.wilco:3.\n\nRead at talk.wilco:1, talk.wilco:2.\n",
    );
    assert.match((await editor.ask("hover", editor.at("o‸n Radio"))).contents.value, /scores 2/);
    const places = async (...request) =>
        (await editor.ask(...request)).map((at) => editor.show(at));
    assert.deepEqual(await places("definition", cans), ["world.wilco:4:cans"]);
    assert.deepEqual(await places("definition", editor.at("Smoke.after‸")), ["talk.wilco:8:after"]);
    assert.deepEqual(await places("references", cans, { context: { includeDeclaration: false } }), [
        "talk.wilco:3:cans",
        "talk.wilco:1:cans",
        "talk.wilco:2:cans",
    ]);
    const highlights = await editor.ask("documentHighlight", cans);
    assert.deepEqual(
        highlights.map(({ kind }) => kind),
        [2, 2, 3],
    );
});

test("the outline nests nodes, beside a broken line", async (t) => {
    const editor = await Editor.start(t, { ...story, "talk.wilco": talk.replace("+= 1", "+= (") });
    const [rule, conversation] = await editor.ask("documentSymbol");
    assert.equal(rule.name, "on Radio from Nora if cans > 0");
    assert.deepEqual([conversation.name, conversation.children[0].name], ["Smoke", "after"]);
    assert.equal(conversation.range.end.line, 9);
});

test("rename reaches every use and adds `was`", async (t) => {
    const editor = await Editor.start(t, story);
    const other = editor.uri("world.wilco");
    const edit = await editor.ask("rename", editor.at("ab‸el:"), { newName: "Zoë" });
    assert.equal(editor.edited(edit), talk.replace(/abel/gi, "Zoë"));
    assert.equal(
        editor.edited(edit, other),
        world.replaceAll("Abel", "Zoë").replace("cast Zoë", "cast Zoë [was Abel]"),
    );
    await editor.open("world.wilco", world.replace("cans = 1", "cans = 1 [was tins]"));
    const back = await editor.ask("rename", editor.at("fact ‸cans"), { newName: "tins" });
    assert.match(editor.edited(back), /fact tins = 1 \[was cans\]\n/);
    assert.deepEqual(editor.messages, []);
    await editor.ask("rename", editor.at("| ‸tense"), { newName: "edgy" });
    assert.match(editor.messages[0], /will not carry over/);
});

test("rename reaches the placeholders of translations, and not their words", async (t) => {
    const po = (name) =>
        `msgctxt "has"\nmsgid "{${name}} cans."\nmsgstr ""\n"😀 \\"cans\\": "\n` +
        `"{${name}, plural, one {cans} other {{${name}} cans}}"\n`;
    const editor = await Editor.start(t, {
        ...story,
        "talk.wilco": `${talk}        Abel: {cans} cans. #id:has\n`,
        "locale/de.po": po("cans"),
    });
    const edit = await editor.ask("rename", editor.at("{c‸ans}"), { newName: "tins" });
    assert.equal(editor.edited(edit, editor.uri("locale/de.po")), po("tins"));
});

test("rename keeps a speaker's recordings, and reaches the cases of a select", async (t) => {
    const text = (value) => `{mood, select, ${value} {tense} other {calm}}`;
    const po = (value) => `msgctxt "how"\nmsgid "${text(value)}"\nmsgstr "Ja, ${text(value)}"\n`;
    const script = (value) => `${talk}        Abel: ${text(value)} #id:how\n`;
    const editor = await Editor.start(t, {
        ...story,
        "talk.wilco": script("tense"),
        "locale/de.po": po("tense"),
        "voice/en/Abel/takes.tsv": "# wilco takes 1\n",
    });
    const cast = await editor.ask("rename", editor.at("ab‸el:"), { newName: "Ben" });
    assert.match(
        editor.edited(cast, editor.uri("world.wilco")),
        /cast Ben \[was Abel, voice Abel]/,
    );
    await editor.open("world.wilco", world);
    const edit = await editor.ask("rename", editor.at("| ‸tense"), { newName: "edgy" });
    assert.ok(editor.edited(edit, editor.uri("talk.wilco")).includes(text("edgy")));
    assert.equal(editor.edited(edit, editor.uri("locale/de.po")), po("edgy"));
});

test("rename refuses what would change the story", async (t) => {
    const editor = await Editor.start(t, story);
    const rename = (newName) => editor.ask("rename", editor.at("{c‸ans}"), { newName });
    await assert.rejects(rename("mood"), /would break the story/);
    await assert.rejects(rename("volume"), /something else|would break the story/);
    await assert.rejects(rename("two words"), /letters, digits/);
    await assert.rejects(editor.ask("prepareRename", editor.at("You h‸ave")), /no declared name/);
    await editor.change(`${talk}        if cans >\n`);
    await assert.rejects(rename("tins"), /Mend talk.wilco first/);
});

test("formatting is that of `wilco fmt`, and leaves a broken file alone", async (t) => {
    const tidy = talk.replaceAll("\n", "\r\n");
    const editor = await Editor.start(t, { ...story, "talk.wilco": tidy.replace(" += ", "+=") });
    const edits = await editor.ask("formatting");
    assert.equal(editor.edited({ changes: { [editor.current]: edits } }), tidy);
    assert.equal(edits[0].range.start.line, 2);
    await editor.change("on\n\tset  x");
    assert.equal(await editor.ask("formatting"), null);
});

test("each quick fix mends what it is offered for", async (t) => {
    const editor = await Editor.start(t, story);
    const cases = [
        ["Zed: Hello.", "Declare `cast Zed`"],
        ["set visitors += 2", "Declare `fact visitors = 0`"],
        ['Abel [if password == "x"]: Yes.', 'Declare `fact password = ""`'],
        ["set day.raining = true", "Declare `fact day.raining = false`"],
        ["set sender.gold = 1", "Declare `fact any.gold = 0`"],
        ['do sound("a", 2)', "Declare `command sound(value1: text, value2: number)`"],
        ["Abel [if sees(Nora)]: Yes.", "Declare `query sees(value1: entity): bool`"],
        ["Abel [if sender is Robot]: Beep.", "Declare `kind Robot`"],
        ["goto Ferry", "Declare `conversation Ferry`"],
        ["set cams = 1", "Change to `cans`"],
        ["Abel: Hello // there", "Allow `comment-in-text` here"],
    ];
    for (const [line, title] of cases) {
        await editor.change(`${talk}        ${line}`);
        const [{ range }] = await editor.diagnostics();
        const fixes = await editor.ask("codeAction", undefined, { range });
        const fix = fixes.find((each) => each.title === title);
        assert.ok(fix, `${title} among ${fixes.map((each) => each.title)}`);
        await editor.change(editor.edited(fix.edit));
        const left = (await editor.diagnostics()).filter(({ code }) => !code.startsWith("never-"));
        assert.deepEqual(left, [], title);
    }
});

test("every request is answered while a script is typed and mangled", async (t) => {
    const text = readFileSync(new URL("../language/everything.wilco", import.meta.url), "utf8");
    const editor = await Editor.start(t, { "all.wilco": "" });
    const methods = "completion hover definition references documentHighlight documentSymbol";
    let seed = 7;
    const random = (bound) => {
        seed = (seed * 48271) % 2147483647;
        return seed % bound;
    };
    for (let round = 0; round < Number(process.env.WILCO_ROUNDS ?? 150); round++) {
        const cut = random(text.length);
        const rest = round % 3 ? text.slice(cut + random(round % 3 > 1 ? 200 : 8)) : "";
        await editor.change(text.slice(0, cut) + rest);
        const position = editor.document().positionAt(Math.max(0, cut - random(2) * random(12)));
        const range = { start: { line: 0, character: 0 }, end: { line: 1e6, character: 0 } };
        const answers = methods.split(" ").map((method) => editor.ask(method, position));
        const [completion] = await Promise.all([
            ...answers,
            editor.ask("codeAction", undefined, { range }),
            editor.ask("formatting"),
            editor.ask("rename", position, { newName: "fresh" }).catch((error) => {
                assert.equal(error.code, -32803);
            }),
        ]);
        assert.ok(Array.isArray(completion.items));
    }
});

test("a client's mistakes get the protocol's errors", () => {
    const messages = [
        '{"id":1,"method":"shutdown"}',
        "{not json",
        '{"id":2,"method":"initialize"}',
        '{"id":3,"method":"no/such"}',
        '{"method":"textDocument/didOpen","params":7}',
        '{"id":4,"method":"textDocument/hover"}',
    ];
    const input = messages.map((body) => `content-length: ${body.length}\r\n\r\n${body}`).join("");
    const { stdout, status } = spawnSync(program, ["lsp"], { input, encoding: "utf8" });
    const replies = stdout
        .split(/Content-Length: \d+\r\n\r\n/)
        .slice(1)
        .map((body) => JSON.parse(body));
    assert.deepEqual(
        replies.map(({ id, error }) => [id, error?.code]),
        [
            [1, -32002],
            [null, -32700],
            [2, undefined],
            [3, -32601],
            [4, undefined],
        ],
    );
    assert.equal(status, 1, "it ended without a shutdown");
});
