// What `check` would find on a draft, asked after each pause in the typing.
import { useEffect, useState } from "react";
import { ApiError } from "../../api/client";
import { foresee } from "../edits";
import type { Finding } from "../types";
import { type Draft, wishOf } from "./drafts";
import { isBlank } from "./saving";

const PAUSE_MILLISECONDS = 450;

export function useForesight(draft: Draft): Finding[] | undefined {
    const [findings, setFindings] = useState<Finding[]>();
    useEffect(() => {
        if (!draft.touched || isBlank(draft) || draft.refusal || draft.conflict) {
            return;
        }
        const stop = new AbortController();
        const timer = setTimeout(() => {
            foresee(wishOf(draft), stop.signal).then(
                (outcome) => setFindings(outcome.findings),
                (error) => {
                    if (error instanceof ApiError && error.status !== 0) {
                        const severity = error.status === 409 ? "warning" : "error";
                        setFindings([{ severity, code: "", message: error.message }]);
                    }
                },
            );
        }, PAUSE_MILLISECONDS);
        return () => {
            clearTimeout(timer);
            stop.abort();
        };
    }, [draft]);
    return findings;
}
