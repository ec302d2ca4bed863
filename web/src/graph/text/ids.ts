// Keeps a line's id at its end. With words after it, the id would be read as dialogue; on the next
// line, it would take the translations and takes along.
import {
    type ChangeSpec,
    EditorSelection,
    EditorState,
    type Line,
    MapMode,
    type Transaction,
} from "@codemirror/state";

const TRAILING_ID = /(?<=\S\s+)#id:[\p{L}\p{N}_.-]+(\s+#\p{L}\S*)*(?=\s*$)/u;
const ID_CHARACTERS = /^[\p{L}\p{N}_.-]+$/u;

function idOn({ text, from }: Line) {
    const found = TRAILING_ID.exec(text);
    const start = from + (found?.index ?? 0);
    return found ? { text: found[0], from: start, to: start + found[0].length } : undefined;
}

type Id = NonNullable<ReturnType<typeof idOn>>;

/** The caret stops before an id, so that what is typed or composed there never has to be moved. */
function stopBeforeId(transaction: Transaction) {
    const { newDoc, newSelection, startState } = transaction;
    const { anchor, head, empty } = newSelection.main;
    const line = newDoc.lineAt(head);
    const id = idOn(line);
    const words = line.to - line.text.trimStart().length;
    if (!id || head < id.to || (!empty && (anchor <= words || anchor >= id.from - 1))) {
        return transaction;
    }
    const isSteppingOver = startState.selection.main.head === head - 1 && empty;
    const place = isSteppingOver ? Math.min(line.to + 1, newDoc.length) : id.from - 1;
    return [transaction, { selection: EditorSelection.single(empty ? place : anchor, place) }];
}

/** The ids on the lines that a change touches, by the line where their words now start. */
function survivors({ changes, startState: { doc }, newDoc }: Transaction) {
    const touched = new Set<number>();
    changes.iterChangedRanges((from, to) => {
        touched.add(doc.lineAt(from).number).add(doc.lineAt(to).number);
    });
    const found = new Map<number, (Id & { hasSpace: boolean })[]>();
    for (const line of [...touched].map((number) => doc.line(number))) {
        const id = idOn(line);
        const from = id ? changes.mapPos(id.from, 1, MapMode.TrackAfter) : null;
        if (id && from !== null && newDoc.sliceString(from, from + id.text.length) === id.text) {
            const words = line.to - line.text.trimStart().length;
            const home = newDoc.lineAt(changes.mapPos(words, 1)).number;
            const hasSpace = changes.mapPos(id.from - 1, 1, MapMode.TrackAfter) === from - 1;
            const moved = { ...id, from, to: from + id.text.length, hasSpace };
            found.set(home, [...(found.get(home) ?? []), moved]);
        }
    }
    return found;
}

function isWritingId(transaction: Transaction, id: Id, line: Line): boolean {
    const after = transaction.newDoc.sliceString(id.to, line.to);
    return transaction.isUserEvent("input.type") && id.to < line.to && ID_CHARACTERS.test(after);
}

/** A line that is split leaves its id with the first half. Two that are joined keep the first's. */
function returnIds(transaction: Transaction) {
    const changes: ChangeSpec[] = [];
    for (const [number, ids] of survivors(transaction)) {
        const line = transaction.newDoc.line(number);
        const first = ids[0] as Id;
        const isInPlace = idOn(line)?.from === first.from || isWritingId(transaction, first, line);
        // What is left of a line without its words is for the writer to delete.
        if ((ids.length > 1 || !isInPlace) && line.text.trim() !== first.text) {
            changes.push(
                ...ids.map(({ from, to, hasSpace }) => ({ from: from - Number(hasSpace), to })),
                { from: line.to, insert: ` ${first.text}` },
            );
        }
    }
    return changes.length > 0 ? [transaction, { changes, sequential: true }] : transaction;
}

export const typingBeforeIds = EditorState.transactionFilter.of((transaction) => {
    if (!transaction.docChanged) {
        return transaction.selection ? stopBeforeId(transaction) : transaction;
    }
    // Moving text that an input method is still composing would break it off.
    const isOwn = ["input", "delete"].some((kind) => transaction.isUserEvent(kind));
    return isOwn && !transaction.isUserEvent("input.type.compose")
        ? returnIds(transaction)
        : transaction;
});
