// Paste or drop a screenplay, see what it becomes, and add it to the story.
import "./screenplay.css";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { FileText, Lock, ScrollText, Upload } from "lucide-react";
import { useState } from "react";
import { useLocation } from "wouter";
import { request, sentence, withQuery } from "../api/client";
import { write } from "../api/queries";
import type { Screenplay } from "../api/types";
import { useDraft } from "../editing/drafts";
import { Page } from "../shell/Page";
import { useCan } from "../shell/studio";
import { Button } from "../ui/Button";
import { Empty } from "../ui/Empty";
import { FileButton } from "../ui/FileButton";
import { useSettled } from "../ui/hooks";
import { toast, toastError } from "../ui/toasts";
import { screenplayFile, useScreenplayDrop } from "./dropped";
import { Preview } from "./Preview";

const EXAMPLE =
    "Paste a screenplay here, or drop a file.\n\n# Morning\n\nINES (tired)\nThere's a goat in lane two.\n\n<<1. Be patient.>>\nDOV\nIt will move.";

function Importer() {
    const [, navigate] = useLocation();
    const [draft, setDraft] = useDraft("screenplay");
    const [typedName, setName] = useState("");
    const [busy, setBusy] = useState(false);
    const file = screenplayFile.use();
    const typed = draft?.text ?? "";
    const text = useSettled(typed, 250);
    const query = { name: useSettled(typedName, 250) || file?.name };
    const preview = useQuery({
        queryKey: ["screenplay", query, file ? [file.name, file.lastModified] : text],
        queryFn: ({ signal }) =>
            request<Screenplay>("POST", "/screenplays/preview", {
                query,
                signal,
                body: file ?? new Blob([text]),
            }),
        enabled: !!(file || text),
        placeholderData: keepPreviousData,
        gcTime: 0,
    });
    const shown = file || typed ? preview.data : undefined;
    const isSound =
        !!shown?.lines.length && !shown.problems.some(({ severity }) => severity === "error");

    async function add() {
        const made = await write<Screenplay>("POST", "/screenplays", file ?? new Blob([typed]), {
            name: typedName || file?.name,
        });
        (file ? screenplayFile.set : setDraft)(undefined);
        toast(`Added ${made.file} to the story.`);
        navigate(withQuery("/lines", { file: made.file }));
    }

    function addOnce() {
        setBusy(true);
        add()
            .catch(toastError)
            .finally(() => setBusy(false));
    }

    return (
        <Page
            title="Import"
            detail={shown && `as ${shown.file}`}
            actions={
                <Button look="primary" disabled={!isSound || busy} onClick={addOnce}>
                    Add to the story
                </Button>
            }
        >
            <div className="import" {...useScreenplayDrop()}>
                <div className="stack">
                    <div className="row">
                        <input
                            className="input"
                            aria-label="Name of the new script"
                            placeholder="Name of the new script"
                            value={typedName}
                            onChange={({ target }) => setName(target.value)}
                        />
                        <FileButton
                            icon={Upload}
                            accept=".md,.txt,.fountain"
                            onFile={screenplayFile.set}
                        >
                            Choose a file
                        </FileButton>
                    </div>
                    {file ? (
                        <Empty icon={FileText} title={file.name}>
                            <Button onClick={() => screenplayFile.set(undefined)}>
                                Paste text instead
                            </Button>
                        </Empty>
                    ) : (
                        <textarea
                            className="input"
                            aria-label="Screenplay"
                            placeholder={EXAMPLE}
                            value={typed}
                            onChange={({ target: { value } }) =>
                                setDraft(
                                    value
                                        ? { text: value, label: "Screenplay", href: "/import" }
                                        : undefined,
                                )
                            }
                        />
                    )}
                </div>
                <section className="stack" aria-label="Preview">
                    {preview.error && (
                        <p className="notice bad" role="alert">
                            {sentence(preview.error)}
                        </p>
                    )}
                    {shown ? (
                        <Preview screenplay={shown} />
                    ) : (
                        <Empty icon={ScrollText} title="The preview appears here">
                            <p>Nothing is written until you add it to the story.</p>
                        </Empty>
                    )}
                </section>
            </div>
        </Page>
    );
}

export function ImportPage() {
    return useCan().write ? (
        <Importer />
    ) : (
        <Page title="Import">
            <Empty icon={Lock} title="Only writers can import a screenplay" />
        </Page>
    );
}
