// Plays each line's recording, and goes on when the line has had its time.
import { useEffect } from "react";
import { send } from "./run";
import type { Run } from "./types";

export function usePacing(run: Run | undefined, goesOn: boolean): void {
    const line = run?.state.lines[0];
    const entry = run?.steps
        .flatMap(({ entries }) => entries)
        .findLast(({ kind, id }) => kind === "line" && id === line?.id);
    const milliseconds = line?.milliseconds;
    useEffect(() => {
        const audio = entry?.audio ? new Audio(entry.audio) : undefined;
        // A browser may refuse sound; the line is still shown for as long.
        audio?.play().catch(() => undefined);
        return () => audio?.pause();
    }, [entry]);
    useEffect(() => {
        const timer = entry && goesOn ? setTimeout(() => send("next"), milliseconds) : undefined;
        return () => clearTimeout(timer);
    }, [entry, goesOn, milliseconds]);
}
