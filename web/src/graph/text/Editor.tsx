// CodeMirror, showing a text that it does not own.
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { indentUnit } from "@codemirror/language";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Text, Transaction } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { useEffect, useEffectEvent, useLayoutEffect, useRef } from "react";
import { sentence } from "../../api/client";
import type { Finding } from "../types";
import { difference } from "./difference";
import { typingBeforeIds } from "./ids";
import { highlighting } from "./language";

type Props = {
    text: string;
    findings: Finding[];
    readOnly: boolean;
    isScript: boolean;
    /** The line to show, each time this is another object. */
    reveal?: { line: number };
    onType(text: string): void;
    onMove(line: number): void;
};

/** Columns count code points, and CodeMirror counts UTF-16 units. */
function offsetOf(doc: Text, line = 1, column = 1): number {
    const { from, text } = doc.line(Math.min(line, doc.lines));
    return from + [...text].slice(0, column - 1).join("").length;
}

function diagnosticOf(doc: Text, finding: Finding): Diagnostic {
    const from = offsetOf(doc, finding.line, finding.column);
    return {
        from,
        to: Math.max(from, offsetOf(doc, finding.end_line, finding.end_column)),
        severity: finding.severity === "error" ? "error" : "warning",
        message: [finding.message, finding.fix ?? []].flat().map(sentence).join(" "),
    };
}

const FROM_OUTSIDE = [Transaction.remote.of(true), Transaction.addToHistory.of(false)];

export function Editor({ text, findings, readOnly, isScript, reveal, onType, onMove }: Props) {
    const parent = useRef<HTMLDivElement>(null);
    const view = useRef<EditorView>(undefined);
    const report = useEffectEvent((state: EditorState, hasChanged: boolean) => {
        if (hasChanged) {
            onType(state.doc.toString());
        }
        onMove(state.doc.lineAt(state.selection.main.head).number);
    });
    const firstText = useEffectEvent(() => text);
    useLayoutEffect(() => {
        const doc = firstText();
        const editor = new EditorView({
            parent: parent.current as HTMLElement,
            doc,
            extensions: [
                lineNumbers(),
                history(),
                highlightActiveLine(),
                isScript ? [highlighting, typingBeforeIds] : [],
                indentUnit.of(/^(\t| +)\S/m.exec(doc)?.[1] ?? "    "),
                keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, indentWithTab]),
                EditorState.readOnly.of(readOnly),
                EditorView.lineWrapping,
                EditorView.contentAttributes.of({ "aria-label": "The script" }),
                EditorView.updateListener.of(
                    ({ state, transactions, docChanged, selectionSet }) => {
                        const isOwn = !transactions.some((one) =>
                            one.annotation(Transaction.remote),
                        );
                        if (isOwn && (docChanged || selectionSet)) {
                            report(state, docChanged);
                        }
                    },
                ),
            ],
        });
        view.current = editor;
        return () => editor.destroy();
    }, [readOnly, isScript]);
    // In a later effect, a key pressed since the render would be taken back.
    useLayoutEffect(() => {
        const editor = view.current as EditorView;
        const changes = difference(editor.state.doc.toString(), text);
        if (changes.length > 0) {
            editor.dispatch({ changes, annotations: FROM_OUTSIDE });
        }
    }, [text]);
    useEffect(() => {
        const { state, dispatch } = view.current as EditorView;
        const placed = findings.filter(({ line }) => line);
        dispatch(
            setDiagnostics(
                state,
                placed.map((one) => diagnosticOf(state.doc, one)),
            ),
        );
    }, [findings]);
    useEffect(() => {
        const editor = view.current as EditorView;
        if (reveal) {
            const anchor = offsetOf(editor.state.doc, reveal.line);
            const effects = EditorView.scrollIntoView(anchor, { y: "center" });
            editor.dispatch({ selection: { anchor }, effects, annotations: FROM_OUTSIDE });
        }
    }, [reveal]);
    return <div className="editor nokey" ref={parent} />;
}
