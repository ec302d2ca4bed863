// The name of a conversation or a node, which can be typed over.
import { type KeyboardEvent, useEffect, useLayoutEffect, useRef, useState } from "react";
import { useLocation } from "wouter";
import { ApiError, sentence } from "../../api/client";
import { boxAddress } from "../addresses";
import { edit, foresee } from "../edits";
import type { Box } from "../types";
import { renaming, takeEarlyName } from "./useCommands";

const PAUSE_MILLISECONDS = 150;

export function BoxName({ box, editable }: { box: Box; editable: boolean }) {
    const isOpen = renaming.use() === box.id && editable;
    return isOpen ? (
        <NameField box={box} />
    ) : (
        <h2
            className="grow clip"
            title={editable ? "Double-click or F2 to rename" : undefined}
            onDoubleClick={() => renaming.set(box.id)}
        >
            {box.row.name}
        </h2>
    );
}

/** What the studio says of a name: what it would be written as, or why it cannot be. */
type Verdict = { name?: string; refusal?: string; suggestion?: string };

const refusalOf = (error: unknown): Verdict => ({
    refusal: sentence(error),
    suggestion: error instanceof ApiError ? error.refusal.suggestion : undefined,
});

function NameField({ box: { id, file, row } }: { box: Box }) {
    const [typed, setTyped] = useState(row.name ?? "");
    const [{ name, refusal, suggestion }, setVerdict] = useState<Verdict>({});
    const [, navigate] = useLocation();
    const isOver = useRef(false);
    useEffect(() => {
        const stop = new AbortController();
        const ask = () =>
            foresee({ action: "rename", file, key: row.key, name: typed }, stop.signal).then(
                ({ keys }) => setVerdict({ name: keys[0]?.split(".").at(-1) }),
                (error) => stop.signal.aborted || isOver.current || setVerdict(refusalOf(error)),
            );
        const timer = setTimeout(ask, PAUSE_MILLISECONDS);
        return () => {
            clearTimeout(timer);
            stop.abort();
        };
    }, [file, row.key, typed]);

    function close() {
        isOver.current = true;
        if (renaming.get() === id) {
            renaming.set(undefined);
        }
    }
    async function rename(wanted: string) {
        if (isOver.current || wanted === row.name) {
            return isOver.current || close();
        }
        isOver.current = true;
        const leadsTo = row.kind === "conversation" ? (key: string) => boxAddress(key) : undefined;
        try {
            const key = await edit(
                { action: "rename", file, key: row.key, name: wanted },
                { leadsTo },
            );
            close();
            if (leadsTo && key) {
                navigate(leadsTo(key), { replace: true });
            }
        } catch (error) {
            isOver.current = false;
            setVerdict(refusalOf(error));
        }
    }
    const input = useRef<HTMLInputElement>(null);
    useLayoutEffect(() => {
        const [early, afterEnter] = takeEarlyName().split("\n");
        input.current?.focus({ preventScroll: true });
        input.current?.select();
        if (early) {
            setTyped(early);
        }
        if (afterEnter !== undefined) {
            void rename(early || typed);
        }
    }, []);
    function press({ key, nativeEvent }: KeyboardEvent) {
        if (key === "Enter" && !nativeEvent.isComposing) {
            void rename(suggestion ?? typed);
        } else if (key === "Escape" && !nativeEvent.isComposing) {
            close();
        }
    }
    return (
        <div className="grow naming nodrag nokey">
            <input
                ref={input}
                aria-label="Name"
                aria-invalid={refusal !== undefined}
                value={typed}
                onChange={({ target }) => {
                    setTyped(target.value);
                    setVerdict({});
                }}
                onBlur={() => document.hasFocus() && rename(typed)}
                onKeyDown={press}
            />
            {name && name !== typed && (
                <p role="status">
                    It will be <code>{name}</code>.
                </p>
            )}
            {refusal && (
                <p className="finding error" role="alert">
                    {refusal}
                    {suggestion && (
                        <button
                            type="button"
                            onMouseDown={(event) => event.preventDefault()}
                            onClick={() => rename(suggestion)}
                        >
                            Use <code>{suggestion}</code> (Enter)
                        </button>
                    )}
                </p>
            )}
        </div>
    );
}
