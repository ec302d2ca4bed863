// The VS Code extension's grammar, run by VS Code's own tokenizer.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";

const read = (path) => readFileSync(new URL(path, import.meta.url));
const manifest = JSON.parse(read("../../editors/vscode/package.json"));
const [{ path, scopeName }] = manifest.contributes.grammars;

await oniguruma.loadWASM(read("node_modules/vscode-oniguruma/release/onig.wasm").buffer);
const grammar = await new textmate.Registry({
    onigLib: Promise.resolve(oniguruma),
    loadGrammar: async () => JSON.parse(read(`../../editors/vscode/${path}`)),
}).loadGrammar(scopeName);

function scopeOf(line, piece) {
    const at = line.indexOf(piece);
    const { tokens } = grammar.tokenizeLine(line, textmate.INITIAL);
    return tokens.find(({ endIndex }) => endIndex > at).scopes.at(-1);
}

test("code is coloured, and prose is left alone", () => {
    const cases = [
        [
            "on Radio from Nora [once] // why",
            { from: "keyword", once: "storage.modifier", why: "comment" },
        ],
        [
            "fact any.health = 100",
            { fact: "storage.type", health: "entity.name", 100: "constant.numeric" },
        ],
        [
            "    Zoë [if a > 1] (dry): Go to {place} // if #1 not #tired",
            {
                Zoë: "entity.name.type",
                if: "keyword",
                dry: "markup.italic",
                to: "meta.text",
                place: "variable",
                "//": "meta.text",
                "#1": "meta.text",
                "#tired": "comment",
            },
        ],
        ["    * [say] Leave", { say: "storage.modifier", Leave: "string" }],
        ["    * [Lie] Never", { Lie: "string" }],
        [
            "    Al: {n, plural, one {a can or two} other {cans}}",
            { plural: "keyword", "or t": "meta.text" },
        ],
        ['    do open("http://x")', { "//": "string" }],
    ];
    for (const [line, pieces] of cases) {
        for (const [piece, scope] of Object.entries(pieces)) {
            assert.ok(scopeOf(line, piece).startsWith(scope), `${piece}: ${scopeOf(line, piece)}`);
        }
    }
});

test("every line of the language is known, and none colours the next", () => {
    for (const line of read("../language/everything.wilco").toString().split("\n")) {
        const word = line.trim();
        assert.ok(!word || scopeOf(line, word) !== scopeName, line);
        for (let length = 0; length <= line.length; length += 3) {
            const { ruleStack } = grammar.tokenizeLine(line.slice(0, length), textmate.INITIAL);
            assert.equal(ruleStack.depth, 1, line.slice(0, length));
        }
    }
});
