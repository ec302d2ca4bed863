// The list of everything typed in this browser that is not saved, wherever it was typed.
import { Trash2 } from "lucide-react";
import { Link } from "wouter";
import { Dialog } from "../ui/Dialog";
import { IconButton } from "../ui/IconButton";
import { useStored } from "../ui/storage";
import { type Draft, useDraftKeys } from "./drafts";

function Entry({ storageKey, onOpen }: { storageKey: string; onOpen(): void }) {
    const [draft, setDraft] = useStored<Draft>(storageKey);
    return (
        draft && (
            <li className="row">
                <div className="grow">
                    <Link className="link small" href={draft.href} onClick={onOpen}>
                        {draft.label}
                    </Link>
                    <p className="prose" dir="auto">
                        {draft.text}
                    </p>
                </div>
                <IconButton icon={Trash2} label="Discard" onClick={() => setDraft(undefined)} />
            </li>
        )
    );
}

export function Unsaved({ onClose }: { onClose(): void }) {
    const keys = useDraftKeys();
    return (
        <Dialog title="Unsaved text" onClose={onClose}>
            <p className="muted">
                {keys.length > 0
                    ? "This is kept in your browser until you save or discard it."
                    : "Everything is saved."}
            </p>
            <ul className="divided">
                {keys.map((key) => (
                    <Entry key={key} storageKey={key} onOpen={onClose} />
                ))}
            </ul>
        </Dialog>
    );
}
