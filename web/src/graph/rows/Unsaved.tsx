// Lists what was typed and is not saved, so that it is not lost even if its box or pane is gone;
// and sends it again once the studio answers.
import { useEffect, useEffectEvent, useState } from "react";
import { useLocation } from "wouter";
import { sentence } from "../../api/client";
import { connection } from "../../api/events";
import { useCan } from "../../shell/studio";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { saveFile } from "../../ui/saveFile";
import { remember, useStoredKeys } from "../../ui/storage";
import { isUnanswered } from "../edits";
import { cursor } from "../story";
import { allTypists, refusedFiles, STORED, type Typist } from "../text/typists";
import { closeDraft, drafts, wordsOf } from "./drafts";
import { follow, saveDraft } from "./saving";

const RETRY_MILLISECONDS = 3000;

function useResending(typists: Typist[]): void {
    const connected = connection.use();
    const canWrite = useCan().write;
    const resend = useEffectEvent((isFirstTry: boolean) => {
        for (const draft of drafts.get().filter(({ waiting }) => waiting)) {
            void saveDraft(draft);
        }
        for (const { refusal, save } of typists) {
            if (isFirstTry || isUnanswered(refusal.get())) {
                void save();
            }
        }
    });
    useEffect(() => {
        if (connected && canWrite) {
            resend(true);
            const timer = setInterval(() => resend(false), RETRY_MILLISECONDS);
            return () => clearInterval(timer);
        }
    }, [connected, canWrite]);
}

type Entry = {
    key: string;
    what: string;
    why: string;
    show(): void;
    discard(): void;
    download?(): void;
};

export function Unsaved() {
    const [open, setOpen] = useState(false);
    const [, navigate] = useLocation();
    const typists = allTypists(useStoredKeys(STORED));
    const refused = refusedFiles.use();
    useResending(typists);
    const rows = drafts.use().filter(({ touched }) => touched);
    const entries: Entry[] = [
        ...rows.map((draft) => ({
            key: [draft.file, draft.key, draft.place].join(),
            what: [wordsOf(draft), ...(draft.ahead ?? []).map(({ text }) => text)].join(" / "),
            why: draft.conflict?.message ?? draft.refusal ?? draft.file,
            show: () => {
                navigate(draft.address ?? "");
                void follow(draft);
            },
            discard: () => closeDraft(draft),
        })),
        ...typists
            .filter(({ file }) => refused.includes(file))
            .map(({ file, unsaved, refusal, discard }) => ({
                key: file,
                what: `The text of ${file}`,
                why: sentence(refusal.get()),
                show: () => {
                    const { problems, text_conflicts } = refusal.get()?.refusal ?? {};
                    cursor.set({
                        file,
                        line: text_conflicts?.[0]?.line ?? problems?.[0]?.line ?? 1,
                        by: "graph",
                    });
                    remember("graph.side", "text");
                },
                discard,
                // The file itself may be gone.
                download: () => saveFile(new Blob([unsaved.get()?.text ?? ""]), file),
            })),
    ];
    if (entries.length === 0) {
        return open && void setOpen(false);
    }
    return (
        <>
            <button type="button" className="badge warn" onClick={() => setOpen(true)}>
                {entries.length} unsaved
            </button>
            {open && (
                <Dialog title="Not saved yet" onClose={() => setOpen(false)}>
                    {entries.map(({ key, what, why, show, discard, download }) => (
                        <div key={key} className="row">
                            <p className="grow">
                                {what}
                                <br />
                                <span className="muted small">{why}</span>
                            </p>
                            <Button
                                onClick={() => {
                                    setOpen(false);
                                    show();
                                }}
                            >
                                Show
                            </Button>
                            {download && <Button onClick={download}>Download</Button>}
                            <Button onClick={discard}>Discard</Button>
                        </div>
                    ))}
                </Dialog>
            )}
        </>
    );
}
