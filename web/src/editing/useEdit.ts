// Editing one piece of text on a line: the draft, saving it, and what a refusal leaves to settle.
import { useRef, useState } from "react";
import { ApiError } from "../api/client";
import { useEvents } from "../api/events";
import { queryClient } from "../api/queries";
import type { Line, LinePage } from "../api/types";
import { recall, remember } from "../ui/storage";
import { toast } from "../ui/toasts";
import { type Draft, useDraft, useDraftKey } from "./drafts";

/** One piece of text that lines have: a field, or a translation. */
export type Target = {
    name: string;
    label: string;
    href(line: Line): string;
    text(line: Line): string;
    version(line: Line): string;
    /** What must be unchanged for the edit to stand. Changes to anything else are no conflict. */
    basis(line: Line): string;
    send(line: Line, text: string, version: string): Promise<Line>;
};

export type LineEdit = ReturnType<typeof useEdit>;

// Shows an acknowledged edit at once, so that the old text does not flash back until the next read.
function showSaved(saved: Line): void {
    const swap = (line: Line) =>
        line.id === saved.id && line.translation?.language === saved.translation?.language
            ? saved
            : line;
    queryClient.setQueriesData<LinePage>(
        { queryKey: ["/lines"] },
        (page) => page && { ...page, lines: page.lines.map(swap) },
    );
    queryClient.setQueriesData<Line>(
        { queryKey: [`/lines/${encodeURIComponent(saved.id)}`] },
        (line) => line && swap(line),
    );
}

async function deliver(target: Target, line: Line, draft: Draft): Promise<Line> {
    try {
        return await target.send(line, draft.text, draft.version ?? "");
    } catch (error) {
        const current = error instanceof ApiError && error.refusal.current;
        if (
            current &&
            (target.basis(current) === draft.basis || target.basis(current) === draft.text)
        ) {
            return target.send(line, draft.text, target.version(current));
        }
        throw error;
    }
}

export function useEdit(line: Line, target: Target) {
    const name = `${line.id}/${target.name}`;
    const key = useDraftKey(name);
    const [draft, setDraft] = useDraft(name);
    const [failure, setFailure] = useState<{ error: ApiError; target: Target }>();
    const queue = useRef(Promise.resolve(true));

    const basedOn = (base: Line, text: string): Draft => ({
        text,
        label: target.label,
        href: target.href(base),
        version: target.version(base),
        basis: target.basis(base),
    });

    async function send(via: Target, evenUnchanged: boolean): Promise<boolean> {
        const sent =
            recall<Draft>(key) ?? (evenUnchanged ? basedOn(line, via.text(line)) : undefined);
        if (!sent) {
            return true;
        }
        try {
            const saved = await deliver(via, line, sent);
            showSaved(saved);
            const since = recall<Draft>(key);
            // Whatever was typed while the request was out stays a draft, now on the new version.
            setDraft(since && since.text !== sent.text ? basedOn(saved, since.text) : undefined);
            setFailure(undefined);
            return true;
        } catch (error) {
            if (!(error instanceof ApiError)) {
                throw error;
            }
            setFailure({ error, target: via });
            return false;
        }
    }

    /** Resolves to whether nothing is left unsaved. */
    function save(via = target, evenUnchanged = false): Promise<boolean> {
        queue.current = queue.current.then(() => send(via, evenUnchanged));
        return queue.current;
    }

    useEvents((event) => {
        if (event.name === "hello" && failure?.error.status === 0) {
            void save(failure.target);
        }
    });

    const text = draft?.text ?? target.text(line);
    const theirs = failure?.error.refusal.current;
    return {
        text,
        unsaved: !!draft,
        error: failure?.error,
        theirs: theirs && target.text(theirs),
        save,
        type(typed: string) {
            setDraft({ ...(recall<Draft>(key) ?? basedOn(line, typed)), text: typed });
            // What was wrong with the old text says nothing about the new.
            setFailure((old) => (old?.error.status === 422 ? undefined : old));
        },
        keepMine() {
            setDraft(basedOn(theirs ?? line, text));
            return save(failure?.target);
        },
        discard() {
            setFailure(undefined);
            setDraft(undefined);
            if (draft && draft.text !== target.text(line)) {
                toast("Your edit was discarded.", {
                    label: "Undo",
                    run: () => remember(key, draft),
                });
            }
        },
    };
}
