// Saves a file's text as it is typed. Until the studio has it, it is kept in the browser.
import { useEffect } from "react";
import { ApiError } from "../../api/client";
import { connection } from "../../api/events";
import { apiQuery, queryClient, refresh, useApi } from "../../api/queries";
import { recall, remember } from "../../ui/storage";
import { createStore } from "../../ui/store";
import { toastError } from "../../ui/toasts";
import { edit } from "../edits";
import type { FileText } from "../types";

const PAUSE_MILLISECONDS = 500;
const PATH = "/graph/text";

/** `was` is the text that the typing began from, by which the studio merges it. */
type Typing = { was: string; text: string };

/** The reading that follows a save may fail or be overtaken, leaving the old text in the cache. */
function replaceStaleText(file: string, text: string): void {
    const { queryKey } = apiQuery(PATH, { file });
    if (queryClient.getQueryState(queryKey)?.isInvalidated) {
        queryClient.setQueryData<FileText>(queryKey, (old) => old && { ...old, text });
        void refresh(PATH);
    }
}

function createTypist(file: string) {
    const stored = `graph.text.${file}`;
    const unsaved = createStore(recall<Typing>(stored));
    const refusal = createStore<ApiError | undefined>(undefined);
    let sending = Promise.resolve();

    function keep(next?: Typing) {
        unsaved.set(next);
        remember(stored, next);
    }
    async function send() {
        const sent = unsaved.get();
        if (!sent) {
            return;
        }
        try {
            await edit({ action: "type", file, was: sent.was, script: sent.text });
            replaceStaleText(file, sent.text);
            const now = unsaved.get();
            keep(now && now !== sent ? { was: sent.text, text: now.text } : undefined);
            refusal.set(undefined);
        } catch (error) {
            refusal.set(error instanceof ApiError ? error : undefined);
        }
    }
    function save() {
        sending = sending.then(send);
        return sending;
    }
    async function leave() {
        await save();
        if (unsaved.get() && refusal.get()) {
            toastError(refusal.get());
        }
    }
    return { unsaved, refusal, keep, save, leave };
}

// A file's typist outlasts the pane, which may close and open again while a save is on its way.
const typists = new Map<string, ReturnType<typeof createTypist>>();

export function useTyping(file: string) {
    const typist = typists.get(file) ?? createTypist(file);
    typists.set(file, typist);
    const { unsaved, keep } = typist;
    const typing = unsaved.use();
    const refusal = typist.refusal.use();
    const connected = connection.use();
    // Read here, since a parent would hand it down only after the render that ends a save.
    const saved = useApi<FileText>(PATH, { file }).data?.text ?? "";

    useEffect(() => {
        const timer = typing && connected ? setTimeout(typist.save, PAUSE_MILLISECONDS) : undefined;
        return () => clearTimeout(timer);
    }, [typist, typing, connected]);
    useEffect(() => () => void typist.leave(), [typist]);

    return {
        text: typing?.text ?? saved,
        isSaved: !typing,
        refusal: typing && refusal,
        type: (text: string) => keep({ was: unsaved.get()?.was ?? saved, text }),
        keepMine: () => keep(typing && { was: saved, text: typing.text }),
        takeTheirs: () => keep(undefined),
    };
}
