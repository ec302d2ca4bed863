// Keeps a line's id at its end: with words after it, the id would be read as dialogue.
import { EditorState, StateField } from "@codemirror/state";

const TRAILING_ID = /\s#id:\S+\s*$/;

/** Whether typing or deleting brought the caret here: after an id, that is writing the id itself. */
const isMidEdit = StateField.define({
    create: () => false,
    update: (was, transaction) =>
        transaction.docChanged || transaction.selection
            ? ["input.type", "delete"].some((kind) => transaction.isUserEvent(kind))
            : was,
});

const redirect = EditorState.transactionFilter.of((transaction) => {
    if (transaction.startState.field(isMidEdit)) {
        return transaction;
    }
    const { doc, selection } = transaction.startState;
    const { head, empty } = selection.main;
    const line = doc.lineAt(head);
    const isInput = ["input.type", "input.paste"].some((kind) => transaction.isUserEvent(kind));
    const id = TRAILING_ID.exec(line.text);
    const added = transaction.newDoc.length - doc.length;
    if (!isInput || !id || !empty || head !== line.to || added <= 0) {
        return transaction;
    }
    const insert = transaction.newDoc.sliceString(head, head + added);
    // Moving text that an input method is still composing would break it off.
    if (insert.includes("\n") || transaction.isUserEvent("input.type.compose")) {
        return transaction;
    }
    const from = line.from + id.index;
    return {
        changes: { from, insert },
        selection: { anchor: from + added },
        userEvent: "input.type",
        scrollIntoView: true,
    };
});

export const typingBeforeIds = [isMidEdit, redirect];
