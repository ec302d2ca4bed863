// Lists what was typed and refused, so that it is not lost even if its box is gone.
import { useState } from "react";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { closeDraft, drafts, wordsOf } from "./drafts";

export function Unsaved() {
    const [open, setOpen] = useState(false);
    const unsaved = drafts.use().filter(({ touched }) => touched);
    return unsaved.length > 0 ? (
        <>
            <button type="button" className="badge warn" onClick={() => setOpen(true)}>
                {unsaved.length} unsaved
            </button>
            {open && (
                <Dialog title="Not saved yet" onClose={() => setOpen(false)}>
                    {unsaved.map((draft) => (
                        <div key={draft.key + draft.place} className="row">
                            <p className="grow">
                                {wordsOf(draft)}
                                <br />
                                <span className="muted small">{draft.refusal ?? draft.file}</span>
                            </p>
                            <Button onClick={() => closeDraft(draft)}>Discard</Button>
                        </div>
                    ))}
                </Dialog>
            )}
        </>
    ) : null;
}
