// The lines that are ticked, each with the version that was on show when it was.
import { useRef, useState } from "react";
import type { Line } from "../api/types";
import { fetchLines } from "../table/filter";
import type { Column } from "../table/LineTable";
import type { Lines } from "../table/useLines";
import { number } from "../ui/format";
import { useKeys } from "../ui/keys";
import { toastError } from "../ui/toasts";

// The server's limit for one change.
const MOST_SELECTED = 50_000;

export type Selection = ReturnType<typeof useSelection>;

export function useSelection(lines: Lines) {
    const [versions, setVersions] = useState(new Map<string, string>());
    const anchor = useRef<number>(undefined);
    const clear = () => setVersions(new Map());
    const add = (added: Line[]) =>
        setVersions(
            (old) => new Map([...old, ...added.map(({ id, version }) => [id, version] as const)]),
        );

    // Nothing stays ticked out of sight of the filter, where it could be deleted unseen.
    const filterText = JSON.stringify(lines.filter);
    const [tickedUnder, setTickedUnder] = useState(filterText);
    if (tickedUnder !== filterText) {
        setTickedUnder(filterText);
        clear();
    }

    function addRange(first: number, end: number) {
        if (end - first > MOST_SELECTED) {
            toastError(
                `at most ${number(MOST_SELECTED)} lines can be selected; narrow the filters`,
            );
        } else {
            fetchLines(lines.filter, first, end).then(add, toastError);
        }
    }

    function toggle(line: Line, index: number, extend = false) {
        if (extend && anchor.current !== undefined) {
            addRange(Math.min(anchor.current, index), Math.max(anchor.current, index) + 1);
        } else if (versions.has(line.id)) {
            setVersions(new Map([...versions].filter(([id]) => id !== line.id)));
        } else {
            add([line]);
        }
        anchor.current = index;
    }

    const { current, index = 0, total = 0 } = lines;
    useKeys({
        x: current && (() => toggle(current, index)),
        X: current && (() => toggle(current, index, true)),
        "Mod+a": () => addRange(0, total),
        Escape: versions.size > 0 && !lines.openId ? clear : undefined,
    });

    const hasAll = total > 0 && versions.size >= total;
    const column: Column = {
        name: "tick",
        title: (
            <label className="tick">
                <input
                    type="checkbox"
                    checked={hasAll}
                    onChange={() => (hasAll ? clear() : addRange(0, total))}
                />
                <span className="unseen">Select all</span>
            </label>
        ),
        cell: (line, at) => (
            <label className="tick">
                <input
                    type="checkbox"
                    aria-label="Select"
                    tabIndex={-1}
                    checked={versions.has(line.id)}
                    onChange={({ nativeEvent }) =>
                        toggle(line, at, (nativeEvent as MouseEvent).shiftKey)
                    }
                />
            </label>
        ),
    };
    return { versions, column, add, clear };
}
