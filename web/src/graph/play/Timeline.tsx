// All that has happened in the run: each event with why its rule won, and a way back to any step.
import { History } from "lucide-react";
import { memo, useEffect, useRef } from "react";
import { speakerColour } from "../../ui/colours";
import { IconButton } from "../../ui/IconButton";
import { keyed } from "../../ui/keyed";
import { Message } from "../../ui/Message";
import { goToLine } from "../jumps";
import { Statement } from "../rows/RowFace";
import { openingOf, stepBack } from "./run";
import type { Entry, Step } from "./types";
import { inWords, roundTimes } from "./words";

const QUIET = /^(|next( .*)?|step on|start|begin .*)$/;

const goTo = ({ file, line }: Entry) => file && line && goToLine(file, line);

/** Without the sign that begins it in a transcript. */
export const plain = ({ kind, text }: Entry) =>
    kind === "command" ? text.replace(/^! /, "do ") : text.replace(/^[-@?|] /, "");

function Why({ event, verdicts }: { event: Entry; verdicts: Entry[] }) {
    const { text, who, to, id } = event;
    return (
        <details className="why">
            <summary>
                {text} {who && `from ${who}`} {to && `to ${to}`}{" "}
                <span className="muted">{id ? "· why?" : "· no rule wins"}</span>
            </summary>
            {verdicts.length === 0 && <p className="muted">No rule listens for it.</p>}
            {keyed(verdicts).map(([key, verdict]) => (
                <button
                    key={key}
                    type="button"
                    title={`${verdict.file}:${verdict.line}`}
                    onClick={() => goTo(verdict)}
                >
                    <span className={`badge ${verdict.label === "wins" ? "good" : ""}`}>
                        {verdict.label}
                    </span>{" "}
                    <span className="muted">score {verdict.score}</span>
                    <Statement script={verdict.script ?? `${verdict.file}:${verdict.line}`} />
                    {verdict.text && <span className="muted">{roundTimes(verdict.text)}</span>}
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

function Happening({ entry }: { entry: Entry }) {
    const { kind, label, who = "", text } = entry;
    return kind === "line" ? (
        <button type="button" className="entry-line" onClick={() => goTo(entry)}>
            {label && <b style={{ color: speakerColour(who) }}>{label} </b>}
            {text}
        </button>
    ) : (
        <p className={`entry-${kind}`}>
            {kind === "problem" ? (
                <Message text={plain(entry)} />
            ) : kind === "choice" ? (
                text
            ) : (
                plain(entry)
            )}
        </p>
    );
}

type StepProps = { step: Step; index: number; isOpening: boolean };

const StepItem = memo(function StepItem({ step, index, isOpening }: StepProps) {
    const { command, entries } = step;
    const isQuiet = isOpening || QUIET.test(command);
    const shown = keyed(entries).flatMap(([key, entry]) => {
        if (entry.kind === "event") {
            return <Why key={key} event={entry} verdicts={verdictsOf(entries, key)} />;
        }
        return entry.kind === "verdict" ? [] : <Happening key={key} entry={entry} />;
    });
    return shown.length > 0 || !isQuiet ? (
        <li>
            <div className="grow">
                {!isQuiet && <code className="command">{inWords(command)}</code>}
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
    const opening = openingOf(steps);
    return (
        <ol className="timeline" ref={list} aria-label="Timeline">
            {keyed(steps)
                .slice(opening)
                .map(([index, step]) => (
                    <StepItem key={index} step={step} index={index} isOpening={index === opening} />
                ))}
        </ol>
    );
}
