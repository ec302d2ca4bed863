// One version of a line or a translation: who, when, what changed, and the way back to it.
import { RotateCcw } from "lucide-react";
import { Link } from "wouter";
import { ApiError, request, route, withQuery } from "../api/client";
import { write } from "../api/queries";
import type { Change, Line } from "../api/types";
import { useCan } from "../shell/studio";
import { Button } from "../ui/Button";
import { Diff } from "../ui/Diff";
import { languageName } from "../ui/format";
import { Speaker } from "../ui/Speaker";
import { Time } from "../ui/Time";
import { toast, toastError } from "../ui/toasts";

async function readUnlessDeleted({ id, language }: Change): Promise<Line | undefined> {
    return request<Line>("GET", route`/lines/${id}`, { query: { language } }).catch((error) => {
        if (error instanceof ApiError && error.status === 404) {
            return undefined;
        }
        throw error;
    });
}

async function restore(change: Change, shown?: Line): Promise<void> {
    const { id, language, number } = change;
    const line = shown ?? (await readUnlessDeleted(change));
    if (language) {
        await write("POST", route`/lines/${id}/translations/${language}/restore`, {
            number,
            version: line?.translation?.version ?? "",
        });
    } else {
        await write("POST", route`/lines/${id}/restore`, { number, version: line?.version });
    }
    toast("Restored.");
}

function Details({ change }: { change: Change }) {
    const values = {
        speaker: change.speaker,
        direction: change.direction,
        notes: change.notes,
        tags: change.tags.join(" "),
    };
    return Object.entries(values)
        .filter(([field]) => change.action !== "deleted" && change.changed.includes(field))
        .map(([field, value]) => (
            <p key={field} className="small prose">
                <span className="muted field-name">{field}</span> {value || "removed"}
            </p>
        ));
}

function Byline({ change: { action, author, language, draft } }: { change: Change }) {
    const what = language ? ` the ${languageName(language)}${draft ? " draft" : ""}` : "";
    if (action === "found") {
        return <span className="muted">First version</span>;
    }
    return (
        <span className="muted">
            <strong>{author ?? "Someone"}</strong> {action}
            {what || " this"}
            {!author && " in the files"}
        </span>
    );
}

export function ChangeEntry({
    change,
    line,
    isCurrent,
}: {
    change: Change;
    line?: Line;
    isCurrent: boolean;
}) {
    const can = useCan();
    const { id, language } = change;
    const allowed = language ? can.translate(language) : can.write;
    return (
        <li className="change">
            <div className="row wrap byline small">
                {!line && (
                    <Link
                        href={withQuery(language ? "/translation" : "/lines", {
                            language,
                            line: id,
                        })}
                        title="Open this line"
                    >
                        <Speaker speaker={change.speaker} kind="line" />
                    </Link>
                )}
                <Byline change={change} />
                {change.action !== "found" && <Time time={change.time} />}
            </div>
            {allowed && (!isCurrent || change.action === "deleted") && (
                <Button
                    look="quiet"
                    icon={RotateCcw}
                    onClick={() => restore(change, line).catch(toastError)}
                >
                    Restore
                </Button>
            )}
            <div className="what">
                <Diff edits={change.diff} />
                <Details change={change} />
            </div>
        </li>
    );
}
