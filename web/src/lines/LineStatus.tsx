// How far along a line is, at a glance.
import { Languages, Lock, type LucideIcon, MessageSquare, Mic, Unlink } from "lucide-react";
import type { Line } from "../api/types";
import { counted } from "../ui/format";
import { stateTones } from "../ui/StateBadge";

type SignProps = { icon: LucideIcon; label: string; tone?: string; text?: string | number };

function Sign({ icon: Icon, label, tone, text }: SignProps) {
    return (
        <span
            className={`sign ${tone ? `tone-${tone}` : "muted"}`}
            role="img"
            aria-label={label}
            title={label}
        >
            <Icon />
            {text}
        </span>
    );
}

export function LineStatus({ line }: { line: Line }) {
    const states = Object.values(line.translated);
    const approved = states.filter((state) => state === "approved").length;
    const tone = states.includes("stale") ? "warn" : approved === states.length ? "good" : "";
    const { recorded, comments } = line;
    return (
        <div className="row">
            {states.length > 0 && (
                <Sign
                    icon={Languages}
                    tone={tone}
                    text={`${approved}/${states.length}`}
                    label={`${approved} of ${counted(states.length, "translation")} approved`}
                />
            )}
            {recorded && recorded !== "missing" && (
                <Sign icon={Mic} tone={stateTones[recorded]} label={`The take is ${recorded}`} />
            )}
            {comments > 0 && (
                <Sign
                    icon={MessageSquare}
                    tone="info"
                    text={comments}
                    label={counted(comments, "comment")}
                />
            )}
            {!line.wired && (
                <Sign icon={Unlink} tone="warn" label="Not wired: nothing leads here" />
            )}
            {line.locked === "broken" && (
                <Sign icon={Lock} tone="bad" label="Its file has errors" />
            )}
        </div>
    );
}
