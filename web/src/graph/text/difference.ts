// The changes that turn the editor's text into another. They are small, so that the caret, the
// scroll and the editor's own undo stay as they are.

type Change = { from: number; to: number; insert: string };

const MOST_TRIED = 50;

/** A line near the middle that both texts have just once, as its offset in each. */
function landmark(old: string, text: string): [number, number] | undefined {
    const lines = old.split("\n").slice(1, -1);
    const start = Math.max(0, (lines.length - MOST_TRIED) >> 1);
    const isOnce = (within: string, part: string) =>
        within.includes(part) && within.indexOf(part) === within.lastIndexOf(part);
    const found = lines
        .slice(start, start + MOST_TRIED)
        .map((line) => `\n${line}\n`)
        .find((line) => isOnce(old, line) && isOnce(text, line));
    return found === undefined ? undefined : [old.indexOf(found), text.indexOf(found)];
}

export function difference(old: string, text: string, offset = 0): Change[] {
    const shorter = Math.min(old.length, text.length);
    let [head, tail] = [0, 0];
    while (head < shorter && old[head] === text[head]) {
        head++;
    }
    while (tail < shorter - head && old.at(-tail - 1) === text.at(-tail - 1)) {
        tail++;
    }
    const removed = old.slice(head, old.length - tail);
    const insert = text.slice(head, text.length - tail);
    const from = offset + head;
    const cut = landmark(removed, insert);
    if (!cut) {
        return removed || insert ? [{ from, to: from + removed.length, insert }] : [];
    }
    return [
        ...difference(removed.slice(0, cut[0]), insert.slice(0, cut[1]), from),
        ...difference(removed.slice(cut[0]), insert.slice(cut[1]), from + cut[0]),
    ];
}
