// What a screenplay would become: its lines, or the script itself.
import { Fragment, useState } from "react";
import type { Screenplay, ScreenplayLine } from "../api/types";
import { counted } from "../ui/format";
import { keyed } from "../ui/keyed";
import { Problems } from "../ui/Problems";
import { Segments } from "../ui/Segments";
import { Speaker } from "../ui/Speaker";

const views: [string, string][] = [
    ["lines", "Lines"],
    ["script", "Script"],
];

function Speeches({ lines }: { lines: ScreenplayLine[] }) {
    return keyed(lines).map(([index, line]) => (
        <Fragment key={index}>
            {line.section !== lines[index - 1]?.section && (
                <h2 className="caption">{line.section}</h2>
            )}
            <div className="prose" style={{ marginInlineStart: line.depth * 16 }}>
                {line.notes && <p className="muted small">{line.notes}</p>}
                <Speaker {...line} />{" "}
                {line.direction && <span className="direction">({line.direction}) </span>}
                <bdi>{line.text}</bdi>
            </div>
        </Fragment>
    ));
}

export function Preview({
    screenplay: { lines, sections, new_speakers, problems, script },
}: {
    screenplay: Screenplay;
}) {
    const [view, setView] = useState("lines");
    return (
        <>
            <div className="row">
                <span className="grow">
                    {counted(lines.length, "line")} in {counted(sections.length, "section")}
                </span>
                <Segments label="Show" options={views} value={view} onChange={setView} />
            </div>
            {new_speakers.length > 0 && (
                <p className="notice info">New speakers: {new_speakers.join(", ")}</p>
            )}
            <Problems problems={problems} placed />
            {view === "lines" ? <Speeches lines={lines} /> : <pre className="prose">{script}</pre>}
        </>
    );
}
