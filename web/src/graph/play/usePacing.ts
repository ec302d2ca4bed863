// Plays each line's recording, and goes on when the line has had its time.
import { useEffect, useState } from "react";
import { finishLine } from "./run";
import type { Entry, Run } from "./types";

export function usePacing(run: Run | undefined, goesOn: boolean, isMuted: boolean): void {
    const line = run?.state.lines[0];
    const isIt = ({ kind, id }: Entry) => kind === "line" && id === line?.id;
    const entry = run?.steps.findLast(({ entries }) => entries.some(isIt))?.entries.findLast(isIt);
    const milliseconds = line?.milliseconds;
    const [heard, setHeard] = useState<Entry>();
    useEffect(() => {
        if (!entry) {
            return;
        }
        const audio = entry.audio && !isMuted ? new Audio(entry.audio) : undefined;
        const timer = setTimeout(() => setHeard(entry), milliseconds);
        // A take that is slow to load is heard to its end. One that cannot play has its time.
        audio?.addEventListener("playing", () => clearTimeout(timer));
        audio?.addEventListener("ended", () => setHeard(entry));
        audio?.play().catch(() => undefined);
        return () => {
            clearTimeout(timer);
            audio?.pause();
        };
    }, [entry, isMuted, milliseconds]);
    useEffect(() => {
        if (run && entry && heard === entry && goesOn) {
            void finishLine(run);
        }
    }, [run, entry, heard, goesOn]);
}
