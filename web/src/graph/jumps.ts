// Going to a line of a script, in whichever view shows it.
import { useEffect, useRef } from "react";
import { navigate } from "wouter/use-browser-location";
import { request } from "../api/client";
import { remember } from "../ui/storage";
import { toastError } from "../ui/toasts";
import { addressOf } from "./addresses";
import { playing } from "./play/run";
import { cursor, isTyping } from "./story";
import type { Use } from "./types";

/** What no view has a box for, such as a `cast` line, is shown in the text. */
export function goToUse(use: Use, replace = false): void {
    const address = addressOf(use);
    cursor.set({ file: use.file, line: use.line, by: "link" });
    if (!address) {
        remember("graph.side", "text");
    } else if (address !== location.pathname + location.search) {
        navigate(address, { replace });
    }
}

export function goToLine(file: string, line: number, replace = false): Promise<void> {
    return request<Use>("GET", "/graph/location", { query: { file, line } }).then(
        (use) => goToUse(use, replace),
        toastError,
    );
}

/** For a view that scrolls: keeps the row that was asked for, or that is playing, in sight. */
export function useRowInSight(content: unknown) {
    const view = useRef<HTMLDivElement>(null);
    const [at, now] = [cursor.use(), playing.use()];
    const shown = useRef<typeof at>(undefined);
    useEffect(() => {
        const row = view.current?.querySelector(".here");
        if (row && content && at?.by !== "graph" && at !== shown.current) {
            shown.current = at;
            row.scrollIntoView({ block: at?.by === "link" ? "center" : "nearest" });
        }
    }, [at, content]);
    useEffect(() => {
        if (now && !isTyping()) {
            view.current?.querySelector(".playing")?.scrollIntoView({ block: "nearest" });
        }
    }, [now]);
    return view;
}
