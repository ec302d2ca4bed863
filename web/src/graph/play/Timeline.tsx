// All that has happened in the run: each event with why its rule won, and a way back to any step.
import { History } from "lucide-react";
import { memo, useEffect, useRef } from "react";
import { IconButton } from "../../ui/IconButton";
import { speakerColour } from "../../ui/Speaker";
import { cursor } from "../story";
import { openingOf, stepBack } from "./run";
import type { Entry, Step } from "./types";

const QUIET = /^(|next|step on|restart)$/;

const goTo = ({ file, line }: Entry) => file && line && cursor.set({ file, line, by: "graph" });

function Why({ event, verdicts }: { event: Entry; verdicts: Entry[] }) {
    const { text, who, to, id } = event;
    return (
        <details className="why">
            <summary>
                {text} {who && `from ${who}`} {to && `to ${to}`}{" "}
                <span className="muted">{id ? "· why?" : "· no rule wins"}</span>
            </summary>
            {verdicts.map((verdict) => (
                <button
                    key={`${verdict.file}${verdict.line}${verdict.id}`}
                    type="button"
                    onClick={() => goTo(verdict)}
                >
                    <span className={`badge ${verdict.label === "wins" ? "good" : ""}`}>
                        {verdict.label}
                    </span>{" "}
                    {verdict.file}:{verdict.line} · score {verdict.score}
                    {verdict.text && <code>{verdict.text}</code>}
                </button>
            ))}
        </details>
    );
}

/** The verdicts that came for an event, which is at that index, up to the next event. */
function verdictsOf(entries: Entry[], index: number): Entry[] {
    const rest = entries.slice(index + 1);
    const end = rest.findIndex(({ kind }) => kind === "event");
    return rest.slice(0, end < 0 ? undefined : end).filter(({ kind }) => kind === "verdict");
}

const StepItem = memo(function StepItem({ step, index }: { step: Step; index: number }) {
    const { command, entries } = step;
    const shown = entries.flatMap((entry, place) => {
        const key = `${place}`;
        if (entry.kind === "event") {
            return <Why key={key} event={entry} verdicts={verdictsOf(entries, place)} />;
        }
        return entry.kind === "verdict" ? (
            []
        ) : (
            <p key={key} className={`entry-${entry.kind}`}>
                {entry.label && (
                    <b style={{ color: speakerColour(entry.who ?? "") }}>{entry.label} </b>
                )}
                {entry.text}
            </p>
        );
    });
    return shown.length > 0 || !QUIET.test(command) ? (
        <li>
            <div className="grow">
                {!QUIET.test(command) && (
                    <code className="command">
                        {command === "reload" ? "The script was edited" : command.slice(0, 200)}
                    </code>
                )}
                {shown}
            </div>
            <IconButton icon={History} label="Step back to here" onClick={() => stepBack(index)} />
        </li>
    ) : null;
});

export function Timeline({ steps }: { steps: Step[] }) {
    const list = useRef<HTMLOListElement>(null);
    useEffect(() => {
        list.current?.scrollTo(0, steps.length && list.current.scrollHeight);
    }, [steps]);
    return (
        <ol className="timeline" ref={list} aria-label="Timeline">
            {steps.map(
                (step, index) =>
                    index >= openingOf(steps) && <StepItem key={index} step={step} index={index} />,
            )}
        </ol>
    );
}
