// Sends a draft to the studio, and follows its row if someone else has changed the box meanwhile.
import { ApiError, request, sentence } from "../../api/client";
import { edit, isUnanswered } from "../edits";
import type { Place, Row } from "../types";
import {
    closeDraft,
    contentOf,
    type Draft,
    latest,
    moveDraft,
    openDraft,
    reviseDraft,
    wishOf,
    wordsOf,
} from "./drafts";

type Trace = { box: string; row: Row; place?: Place; certain: boolean; newcomers: Row[] };

/** `more` is what was typed after the words while they were on their way. */
export type Saved = { key: string; more: string; speaker?: string };

const underWay = new Map<string, { words: string; saving: Promise<Saved | undefined> }>();
const spotOf = ({ file, key, place }: Draft) => [file, key, place].join("\n");

export const isBlank = (draft: Draft) =>
    !!draft.place && !wordsOf(draft).trim() && !draft.fields?.options;

export function trace({ file, seen }: Pick<Draft, "file" | "seen">): Promise<Trace> {
    return seen
        ? request<Trace>("POST", "/graph/traces", { body: { file, ...seen } })
        : Promise.reject(new Error("someone else has changed that part of the script"));
}

/** What a draft must change to stand where its row now does. */
function anchorOf(draft: Draft, { box, row, place, certain }: Trace): Partial<Draft> {
    const isOtherKind = !draft.place && row.kind !== draft.kind && !!(row.fields || draft.fields);
    if (place || isOtherKind) {
        const what = draft.was === undefined ? "the row that this was beside" : "this row";
        const conflict = { message: `Someone else has deleted ${what}.` };
        return { box, key: row.key, place: place ?? "after", conflict };
    }
    const message = "Someone else has changed this box. Is this still the right place?";
    return {
        box,
        key: row.key,
        conflict: certain ? undefined : { message, theirs: draft.place ? undefined : row.script },
    };
}

/** With nothing typed there is nothing to settle: it takes the row as it now is, or closes. */
function followUntouched(draft: Draft, found?: Trace): void {
    if (found && !found.place) {
        const content = draft.place ? { key: found.row.key } : contentOf(found.row);
        moveDraft(draft, { ...content, box: found.box, seen: undefined });
    } else {
        closeDraft(draft);
    }
}

/** For a draft whose row is no longer in its box. */
export async function follow(draft: Draft): Promise<void> {
    if (!underWay.has(spotOf(draft)) && !draft.unheard) {
        const found = await trace(draft).catch(() => undefined);
        const now = underWay.has(spotOf(draft)) ? undefined : latest(draft);
        if (now?.touched && found) {
            moveDraft(now, anchorOf(now, found));
        } else if (now && !now.touched) {
            followUntouched(now, found);
        }
    }
}

/** If a new row was written but the answer was lost, the draft becomes a change to that row. */
async function claimArrival(draft: Draft): Promise<Draft> {
    const { box, newcomers } = await trace(draft);
    const row = newcomers.find((one) => wordsOf(one).trim() === draft.unheard?.trim());
    const arrival = row && {
        box,
        key: row.key,
        place: undefined,
        was: row.script,
        from: row.fields,
    };
    return moveDraft(draft, { ...arrival, unheard: undefined });
}

/** For Enter while a new row is on its way: what was typed since is a row of its own. */
export function typeAhead(draft: Draft, listener?: string): boolean {
    const sent = underWay.get(spotOf(draft))?.words;
    const { fields, ahead = [] } = draft;
    if (sent === undefined || !wordsOf(draft).startsWith(sent)) {
        return false;
    }
    const text = wordsOf(draft).slice(sent.length);
    const speaker =
        draft.kind === "line" ? [listener, fields?.speaker][ahead.length % 2] : undefined;
    if (text.trim()) {
        reviseDraft(draft, {
            fields: { ...fields, text: sent },
            ahead: [...ahead, { speaker, text }],
        });
    }
    return true;
}

/** Sends the rows that were typed ahead, each below the last. */
function goAhead(draft: Draft, saved: Saved, carriesOn: boolean) {
    const [fields, ...ahead] = draft.ahead ?? [];
    if (!fields) {
        return saved;
    }
    const { file, box, kind, address } = draft;
    const next: Draft = {
        file,
        box,
        kind,
        address,
        key: saved.key,
        place: "after",
        fields,
        ahead,
        touched: true,
    };
    openDraft(next);
    const saving = saveDraft(next, carriesOn);
    reviseDraft(next, { fields: { ...fields, text: fields.text + saved.more } });
    return saving;
}

/** Keeps a draft open if more was typed in it meanwhile, unless that can start the next row. */
function settle(sent: Draft, key: string, carriesOn: boolean) {
    const now = latest(sent) ?? sent;
    const more = wordsOf(now).slice(wordsOf(sent).length);
    const expected =
        sent.fields && carriesOn ? { ...sent.fields, text: wordsOf(sent) + more } : sent.fields;
    const same = (a?: object, b?: object) => JSON.stringify(a) === JSON.stringify(b);
    if (
        (now.script === sent.script || (carriesOn && now.script === sent.script + more)) &&
        (same(now.fields, sent.fields) || same(now.fields, expected))
    ) {
        closeDraft(now);
        return goAhead(now, { key, more, speaker: now.fields?.speaker }, carriesOn);
    }
    moveDraft(now, { key, place: undefined, was: undefined, from: sent.fields, seen: undefined });
    return undefined;
}

async function send(first: Draft, carriesOn: boolean): Promise<Saved | undefined> {
    let draft = first;
    const write = async () => {
        const key = await edit(wishOf(draft), { address: draft.address });
        return settle(draft, key, carriesOn);
    };
    const isConflict = (error: unknown) => error instanceof ApiError && error.status === 409;
    let theirs: string | undefined;
    try {
        draft = draft.unheard ? await claimArrival(draft) : draft;
        return await write().catch(async (error) => {
            if (!isConflict(error)) {
                throw error;
            }
            const found = await trace(draft);
            theirs = found.row.script;
            draft = moveDraft(draft, anchorOf(draft, found));
            return draft.conflict ? undefined : write();
        });
    } catch (error) {
        const message = sentence(error);
        const waiting = isUnanswered(error);
        reviseDraft(draft, {
            touched: true,
            waiting,
            unheard: draft.unheard ?? (waiting && draft.place ? wordsOf(draft) : undefined),
            ...(isConflict(error)
                ? { conflict: { message, theirs } }
                : {
                      refusal: waiting ? `${message} This will be saved once it is back.` : message,
                  }),
        });
        return undefined;
    }
}

/** Resolves to nothing if the draft was blank, or is still open. */
export function saveDraft(draft: Draft, carriesOn = false): Promise<Saved | undefined> {
    const spot = spotOf(draft);
    if (isBlank(draft) || !(draft.touched || (draft.place && !draft.fields))) {
        closeDraft(draft);
        return Promise.resolve(draft.place ? undefined : { key: draft.key, more: "" });
    }
    if (draft.conflict || !latest(draft)) {
        return Promise.resolve(undefined);
    }
    const sending = underWay.get(spot) ?? {
        words: wordsOf(draft),
        saving: send(draft, carriesOn).finally(() => underWay.delete(spot)),
    };
    underWay.set(spot, sending);
    return sending.saving;
}

/** Replaces just what was shown as theirs; a change after that is a conflict again. */
export function keepMine(draft: Draft): Promise<Saved | undefined> {
    const was = draft.conflict?.theirs ?? draft.was;
    return saveDraft(moveDraft(draft, { was, conflict: undefined }));
}
