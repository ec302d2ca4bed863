// Checks a draft while it is typed, and saves it.
import { useEffect, useRef, useState } from "react";
import { ApiError, sentence } from "../../api/client";
import { edit, foresee } from "../edits";
import type { Finding, Wish } from "../types";
import { closeDraft, type Draft, reviseDraft, wishOf, wordsOf } from "./drafts";

const PAUSE_MILLISECONDS = 450;

export function useSaving(draft: Draft) {
    const [findings, setFindings] = useState<Finding[]>();
    const [conflicts, setConflicts] = useState(false);
    const saving = useRef<Promise<string | undefined>>(undefined);
    const isBlank = !!draft.place && !wordsOf(draft).trim() && !draft.fields?.options;
    const needsSaving = !isBlank && (!!draft.touched || (!!draft.place && !draft.fields));

    useEffect(() => {
        if (!draft.touched || isBlank || draft.refusal) {
            return;
        }
        const stop = new AbortController();
        const timer = setTimeout(() => {
            foresee(wishOf(draft), stop.signal).then(setFindings, (error) => {
                if (!stop.signal.aborted) {
                    setFindings([{ severity: "error", code: "", message: error.message }]);
                }
            });
        }, PAUSE_MILLISECONDS);
        return () => {
            clearTimeout(timer);
            stop.abort();
        };
    }, [draft, isBlank]);

    async function send(wish: Wish): Promise<string | undefined> {
        try {
            const key = needsSaving ? await edit(wish) : draft.place ? undefined : draft.key;
            closeDraft(draft);
            return key;
        } catch (error) {
            setConflicts(error instanceof ApiError && error.status === 409);
            reviseDraft(draft, { refusal: sentence(error), touched: true });
            saving.current = undefined;
            return undefined;
        }
    }

    /** Resolves to the row's key; or to nothing if it was blank, or refused and is still open. */
    function save(wish = wishOf(draft)): Promise<string | undefined> {
        saving.current ??= send(wish);
        return saving.current;
    }
    return { findings, conflicts, save };
}
