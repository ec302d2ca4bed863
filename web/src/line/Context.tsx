// A line in its conversation, at each place that uses it.
import { route } from "../api/client";
import { useApi } from "../api/queries";
import type { Line, ScriptRow, Use } from "../api/types";
import { useParameters } from "../ui/hooks";
import { keyed } from "../ui/keyed";
import { Speaker } from "../ui/Speaker";

function Row({ row: { line, script, depth, here } }: { row: ScriptRow }) {
    const [, setParameters] = useParameters();
    const style = { marginInlineStart: Math.min(depth, 6) * 12 };
    if (!line) {
        return (
            <code className="script-row muted prose" style={style}>
                {script}
            </code>
        );
    }
    return (
        <button
            type="button"
            className="script-row prose"
            style={style}
            aria-current={here}
            onClick={() => setParameters({ line: line.id }, true)}
        >
            <Speaker {...line} /> <bdi>{line.text}</bdi>
            {line.translation?.text && (
                <span className="muted translated" dir="auto">
                    {line.translation.text}
                </span>
            )}
        </button>
    );
}

export function Context({ line, language }: { line: Line; language?: string }) {
    const { data } = useApi<{ uses: Use[] }>(route`/lines/${line.id}/context`, { language });
    return data?.uses.map((use) => (
        <div key={`${use.file}:${use.line}`} className="script">
            <h3 className="caption">
                {use.reuse && "Reused in "}
                {use.file}, line {use.line}
            </h3>
            {keyed(use.rows).map(([key, row]) => (
                <Row key={key} row={row} />
            ))}
        </div>
    ));
}
