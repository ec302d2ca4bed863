// Saves a file's text as it is typed. Until the studio has it, it is kept in the browser.
import { ApiError } from "../../api/client";
import { apiQuery, queryClient, refresh } from "../../api/queries";
import { isUnstored, recall, remember } from "../../ui/storage";
import { createStore } from "../../ui/store";
import { currentAddress, edit } from "../edits";
import type { FileText, Keep } from "../types";

export const TEXT_PATH = "/graph/text";
export const STORED = "graph.text.";

// A longer text takes too long to store at every key, and is stored when it is sent.
const LONGEST_STORED_AT_ONCE = 200_000;

/** `was` is the text that the typing began from, by which the studio merges it. */
type Typing = { was: string; text: string; keep?: Record<string, Keep>; address?: string };

// It is sent twice over, and the studio takes 64 MiB.
const MOST_MEGABYTES = 30;

function checkSize(text: string): void {
    if (new Blob([text]).size > MOST_MEGABYTES * 1e6) {
        const message = `a script of over ${MOST_MEGABYTES} MB cannot be saved here; download your text from “unsaved”, and split the script`;
        throw new ApiError(413, { code: "too-large", message });
    }
}

/** The reading that follows a save may fail or be overtaken, leaving the old text in the cache. */
function replaceStaleText(file: string, text: string): void {
    const { queryKey } = apiQuery(TEXT_PATH, { file });
    if (queryClient.getQueryState(queryKey)?.isInvalidated) {
        queryClient.setQueryData<FileText>(queryKey, (old) => old && { ...old, text });
        void refresh(TEXT_PATH);
    }
}

/** The files whose typed text was not taken. */
export const refusedFiles = createStore<string[]>([]);

function createTypist(file: string) {
    const stored = STORED + file;
    const unsaved = createStore(recall<Typing>(stored));
    const refusal = createStore<ApiError | undefined>(undefined);
    let own = unsaved.get();
    let sending = Promise.resolve();

    // Tabs share the stored copy. Each takes away only its own, and leaves its own when it closes.
    function keep(next?: Typing) {
        if (next || recall<Typing>(stored)?.text === own?.text) {
            remember(stored, next);
            own = next;
        }
        unsaved.set(next);
    }
    const store = () => unsaved.get() && keep(unsaved.get());
    addEventListener("pagehide", store);
    // A large script does not fit in the browser's storage.
    addEventListener("beforeunload", (event) => {
        store();
        if (isUnstored(stored)) {
            event.preventDefault();
        }
    });

    function refuse(error?: ApiError) {
        refusal.set(error);
        const others = refusedFiles.get().filter((other) => other !== file);
        refusedFiles.set(error ? [...others, file] : others);
    }
    async function send() {
        const sent = unsaved.get();
        if (!sent) {
            return;
        }
        store();
        const { was, text, address } = sent;
        try {
            checkSize(text);
            await edit({ action: "type", file, was, script: text, keep: sent.keep }, { address });
            replaceStaleText(file, text);
            const now = unsaved.get();
            keep(now && now !== sent ? { was: text, text: now.text, address } : undefined);
            refuse(undefined);
        } catch (error) {
            // The lines that an error names are those of the merged text.
            const merged = error instanceof ApiError ? error.refusal.merged : undefined;
            if (merged && merged.was !== was && unsaved.get() === sent) {
                keep({ was: merged.was, text: merged.script, address });
            }
            refuse(error instanceof ApiError ? error : undefined);
        }
    }
    function save() {
        sending = sending.then(send);
        return sending;
    }
    return {
        file,
        unsaved,
        refusal,
        save,
        type(text: string, saved: string) {
            const next = { was: saved, ...unsaved.get(), text, address: currentAddress() };
            (text.length > LONGEST_STORED_AT_ONCE ? unsaved.set : keep)(next);
        },
        choose(id: string, whose: Keep) {
            const typing = unsaved.get();
            keep(typing && { ...typing, keep: { ...typing.keep, [id]: whose } });
            return save();
        },
        discard() {
            keep(undefined);
            refuse(undefined);
        },
    };
}

export type Typist = ReturnType<typeof createTypist>;

// A file's typist outlasts the pane, which may close and open again while a save is on its way.
const typists = new Map<string, Typist>();

export function typistOf(file: string): Typist {
    const typist = typists.get(file) ?? createTypist(file);
    typists.set(file, typist);
    return typist;
}

/** Those of the stored keys, and any others that this tab has. */
export function allTypists(storedKeys: string[]): Typist[] {
    const files = [...storedKeys.map((key) => key.slice(STORED.length)), ...typists.keys()];
    return [...new Set(files)].map(typistOf);
}
