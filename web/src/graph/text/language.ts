// Colours a script, line by line. What it means is for the studio to say.
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { tags } from "@lezer/highlight";
import { STATEMENTS } from "../rows/vocabulary";

const DECLARATIONS =
    "cast thing kind board fact define phrase event command query promise on when " +
    "conversation node action task goal";
const OPENERS = new Set([...STATEMENTS, ...DECLARATIONS.split(" ")]);
const JOINERS = new Set("and or not in is from to if for after on when by at until".split(" "));
const NAME = /^[\p{L}_][\p{L}\p{N}_]*/u;

type State = { within: "start" | "code" | "head" | "text" };

const script = StreamLanguage.define<State>({
    startState: () => ({ within: "start" }),
    token(stream, state) {
        state.within = stream.sol() ? "start" : state.within;
        if (stream.eatSpace()) {
            return null;
        }
        if (state.within === "text") {
            if (stream.match(/^#\p{L}\S*(?=(\s+#\p{L}\S*)*\s*$)/u)) {
                return "meta";
            }
            const isPlaceholder = stream.match(/^\{[^}]*\}+/) !== null;
            if (!isPlaceholder) {
                stream.match(/^\\?.[^\s{\\]*/u) || stream.next();
            }
            return isPlaceholder ? "string" : null;
        }
        if (stream.match(/^\/\/.*/)) {
            return "comment";
        }
        if (state.within === "start") {
            const isChoice = stream.match(/^\*(\s*\[[^\]]*\])?/);
            if (!isChoice && !stream.match(NAME)) {
                stream.next();
            }
            const word = stream.current();
            const isLine = !isChoice && !OPENERS.has(word);
            state.within = isChoice || word === "caption" ? "text" : isLine ? "head" : "code";
            return isLine ? "typeName" : "keyword";
        }
        if (state.within === "head" && stream.match(/^:(?= |$)/)) {
            state.within = "text";
            return null;
        }
        if (stream.match(/^"(\\.|[^"])*"?|^\d[\d.]*\w*|^(true|false|none)\b/)) {
            return "string";
        }
        stream.match(NAME) || stream.next();
        return JOINERS.has(stream.current()) ? "keyword" : null;
    },
    languageData: { commentTokens: { line: "//" } },
});

const colours = HighlightStyle.define([
    { tag: tags.keyword, color: "var(--accent)" },
    { tag: tags.typeName, color: "var(--info)", fontWeight: "600" },
    { tag: tags.string, color: "var(--warn)" },
    { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
    { tag: tags.meta, color: "var(--muted)" },
]);

export const highlighting = [script, syntaxHighlighting(colours)];
