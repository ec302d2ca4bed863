// Prints src/compiler/cldr.inc from Unicode's CLDR data.
//
//     npm install --prefix /tmp/cldr cldr-core@48 cldr-numbers-full@48
//     node scripts/cldr-table.mjs /tmp/cldr/node_modules > src/compiler/cldr.inc
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const modules = process.argv[2];

/** @param {...string} path */
function read(...path) {
    return JSON.parse(readFileSync(join(modules, ...path), "utf8"));
}

/**
 * Gathers the languages that share a value into rows of a C table.
 * @param {string} name
 * @param {[string, string][]} values
 */
function table(name, values) {
    /** @type {Map<string, string[]>} */
    const groups = new Map();
    for (const [language, value] of values) {
        groups.set(value, [...(groups.get(value) ?? []), language]);
    }
    /** @param {string} text */
    const literal = (text) => (text.match(/.{1,88}( |$)/g) ?? [""]).map((part) => `"${part}"`);
    const rows = [...groups].map(([value, languages]) => {
        const parts = [languages.join(" "), value].map((text) => literal(text).join("\n     "));
        return `    {${parts.join(",\n     ")}},\n`;
    });
    return `static const CldrRow ${name}[] = {\n${rows.join("")}};\n`;
}

/**
 * @param {string} file
 * @param {string} kind
 * @returns {[string, string][]}
 */
function plurals(file, kind) {
    const languages = read("cldr-core/supplemental", file).supplemental[`plurals-type-${kind}`];
    return Object.entries(languages).map(([language, forms]) => {
        const rules = Object.entries(forms)
            .map(([key, rule]) => `${key.split("-").at(-1)}: ${rule.split("@")[0].trim()}`)
            .filter((rule) => !rule.startsWith("other"));
        return [language, rules.join("; ")];
    });
}

/**
 * Only the tags whose mark is not the one that a shorter tag gives them.
 * @returns {[string, string][]}
 */
function decimalMarks() {
    /** @type {Map<string, string>} */
    const marks = new Map();
    /** @type {(tag: string) => string} */
    const markOf = (tag) => marks.get(tag) ?? (tag ? markOf(tag.replace(/-?[^-]+$/, "")) : ".");
    for (const tag of readdirSync(join(modules, "cldr-numbers-full/main")).sort()) {
        const { numbers } = read("cldr-numbers-full/main", tag, "numbers.json").main[tag];
        const mark = numbers["symbols-numberSystem-latn"].decimal;
        if (mark !== markOf(tag)) {
            marks.set(tag, mark);
        }
    }
    return [...marks];
}

const version = Number.parseInt(read("cldr-core/package.json").version, 10);
console.log(`// Plural rules and decimal marks from CLDR ${version}. Made by scripts/cldr-table.mjs.
//
// The data is Copyright (c) Unicode, Inc., used under the Unicode License v3: see
// docs/licenses/unicode.txt.
`);
console.log(table("cldr_cardinals", plurals("plurals.json", "cardinal")));
console.log(table("cldr_ordinals", plurals("ordinals.json", "ordinal")));
console.log(table("cldr_decimal_marks", decimalMarks()).trimEnd());
