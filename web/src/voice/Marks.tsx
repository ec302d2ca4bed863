// The director's mark on a line, which everyone sees at once.
import { Check, RotateCcw, SkipForward } from "lucide-react";
import { route, withQuery } from "../api/client";
import { write } from "../api/queries";
import type { Line, Mark, MarkKind, Voice } from "../api/types";
import { useDraft } from "../editing/drafts";
import { useCan } from "../shell/studio";
import { Button } from "../ui/Button";
import { useKeys } from "../ui/keys";
import { toastError } from "../ui/toasts";
import { voicesOf } from "./Takes";

const marks = [
    { kind: "good", label: "Good", icon: Check, tone: "good", key: "1" },
    { kind: "again", label: "Again", icon: RotateCcw, tone: "warn", key: "2" },
    { kind: "skip", label: "Skip", icon: SkipForward, tone: "", key: "3" },
] as const;

export function MarkBadge({ mark }: { mark?: Mark }) {
    const look = marks.find(({ kind }) => kind === mark?.mark);
    return (
        look && (
            <span className={`badge ${look.tone}`} title={mark?.note}>
                <look.icon /> {look.label}
            </span>
        )
    );
}

function Marker({
    id,
    voice: { voice, language, mark },
    isOnly,
}: {
    id: string;
    voice: Voice;
    isOnly: boolean;
}) {
    const [draft, setDraft] = useDraft(`${id}/mark/${language}/${voice}`);
    const note = draft?.text ?? mark?.note ?? "";
    const current = mark?.mark ?? "none";
    const set = (kind: MarkKind) =>
        write("PUT", route`/lines/${id}/marks/${language}/${voice}`, { mark: kind, note }).then(
            () => setDraft(undefined),
            toastError,
        );
    const toggle = (kind: MarkKind) => () => set(kind === current ? "none" : kind);
    useKeys(isOnly ? Object.fromEntries(marks.map(({ key, kind }) => [key, toggle(kind)])) : {});
    return (
        <fieldset className="row wrap" aria-label={`Director's mark for ${voice}`}>
            {!isOnly && <strong>{voice}</strong>}
            {marks.map(({ kind, label, icon, key }) => (
                <Button
                    key={kind}
                    icon={icon}
                    shortcut={isOnly ? key : undefined}
                    aria-pressed={kind === current}
                    onClick={toggle(kind)}
                >
                    {label}
                </Button>
            ))}
            <input
                className="input mark-note"
                aria-label="Director's note"
                placeholder="A note for the actor, then Enter"
                data-unsaved={draft && true}
                value={note}
                onChange={({ target }) =>
                    setDraft({
                        text: target.value,
                        label: "Director's note",
                        href: withQuery("/voice", { line: id, voice }),
                    })
                }
                onKeyDown={({ key, currentTarget }) => {
                    if (key === "Enter") {
                        currentTarget.blur();
                        void set(current === "none" ? "again" : current);
                    }
                }}
            />
        </fieldset>
    );
}

export function Marks({ line, only }: { line: Line; only?: string }) {
    const { record } = useCan();
    const voices = voicesOf(line, only);
    return voices.map((voice) => (
        <div key={`${line.id} ${voice.voice}`} className="stack">
            <div role="status" className="mark-said">
                {voice.mark && voice.mark.mark !== "none" && (
                    <p className="row wrap">
                        <MarkBadge mark={voice.mark} />
                        <span className="prose">{voice.mark.note}</span>
                        <span className="muted small">{voice.mark.author}</span>
                    </p>
                )}
            </div>
            {record && <Marker id={line.id} voice={voice} isOnly={voices.length === 1} />}
        </div>
    ));
}
