// The line that is open beside a table: the page's own tools for it, then its context and past.
import "./line.css";
import { ChevronDown, ChevronUp, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { ApiError, sentence } from "../api/client";
import type { Line } from "../api/types";
import { Changes } from "../history/Changes";
import type { Lines } from "../table/useLines";
import { IconButton } from "../ui/IconButton";
import { useKeys } from "../ui/keys";
import { Segments } from "../ui/Segments";
import { Speaker } from "../ui/Speaker";
import { Takes } from "../voice/Takes";
import { Comments } from "./Comments";
import { Context } from "./Context";

type Tab = "context" | "takes" | "comments" | "history";

type Props = {
    lines: Lines;
    /** The language that comments and history are about, for a translator. */
    translating?: string;
    withTakes?: boolean;
    children(line: Line): ReactNode;
};

export function LinePanel({ lines, translating, withTakes, children }: Props) {
    const [tab, setTab] = useState<Tab>("context");
    const { openId, opened } = lines;
    useKeys({ Escape: openId ? lines.close : undefined });
    if (!openId) {
        return null;
    }
    const isGone = opened.error instanceof ApiError && opened.error.status === 404;
    const line = isGone ? undefined : opened.data;
    const tabs: [Tab, string][] = [
        ["context", "Context"],
        ["comments", line?.comments ? `Comments ${line.comments}` : "Comments"],
        ["history", "History"],
    ];
    if (withTakes) {
        tabs.push(["takes", "Takes"]);
    }
    return (
        <aside className="line-panel" aria-label="Open line">
            <div className="row panel-bar">
                <h2 className="clip">{line ? <Speaker {...line} /> : "Line"}</h2>
                <span className="muted small grow clip">{line?.section}</span>
                <IconButton icon={ChevronUp} label="Previous line" onClick={() => lines.step(-1)} />
                <IconButton icon={ChevronDown} label="Next line" onClick={() => lines.step(1)} />
                <IconButton icon={X} label="Close" onClick={lines.close} />
            </div>
            <div className="scroll" key={openId}>
                {line && (
                    <>
                        <div className="stack panel-part">{children(line)}</div>
                        <div className="stack panel-part">
                            <Segments
                                label="About this line"
                                options={tabs}
                                value={tab}
                                onChange={setTab}
                            />
                            {tab === "context" && <Context line={line} language={translating} />}
                            {tab === "comments" && <Comments line={line} language={translating} />}
                            {tab === "history" && (
                                <Changes
                                    query={{ id: line.id, language: translating }}
                                    line={line}
                                />
                            )}
                            {tab === "takes" && <Takes line={line} />}
                        </div>
                    </>
                )}
                {!line && opened.error && (
                    <div className="stack panel-part">
                        <p className="notice warn">
                            {isGone
                                ? "This line is no longer in the story."
                                : sentence(opened.error)}
                        </p>
                        {isGone && <Changes query={{ id: openId }} />}
                    </div>
                )}
            </div>
        </aside>
    );
}
