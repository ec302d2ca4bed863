// The files, conversations and nodes, with a search of their names and their lines.
import { useVirtualizer } from "@tanstack/react-virtual";
import { ChevronDown, ChevronRight, FileLock, FileText, MessagesSquare } from "lucide-react";
import { useEffect, useMemo, useRef, useState } from "react";
import { Link } from "wouter";
import { useApi } from "../api/queries";
import { useSettled } from "../ui/hooks";
import { boxAddress } from "./addresses";
import { goToUse } from "./jumps";
import { Marks } from "./Marks";
import { useTree } from "./story";
import type { Branch, Use } from "./types";

const ROW_HEIGHT = 28;

const PAUSE_MILLISECONDS = 150;
const LEAD = 12; // The letters that are shown before a match.

type Item = { branch: Branch; depth: number; id: string; open: boolean };
type Hit = { use: Use; depth: number };
type IsOpen = (id: string, depth: number) => boolean;

/** A search opens whatever holds a match. A line outside any conversation is under its file. */
function list(files: Branch[], search: string, found: Use[], isOpen: IsOpen) {
    const hits = new Map<string, Use[]>();
    for (const use of found) {
        const id = use.within === "conversation" ? use.name : use.file;
        hits.set(id, [...(hits.get(id) ?? []), use]);
    }
    const visit = (branch: Branch, depth: number, above: string): (Item | Hit)[] => {
        const id = depth === 2 ? `${above}.${branch.name}` : branch.name;
        const open = search !== "" || isOpen(id, depth);
        const inner = [
            ...(hits.get(id) ?? []).map((use) => ({ use, depth: depth + 1 })),
            ...(open ? (branch.branches ?? []).flatMap((b) => visit(b, depth + 1, id)) : []),
        ];
        const fits = inner.length > 0 || id.toLowerCase().includes(search);
        return fits ? [{ branch, depth, id, open }, ...inner] : [];
    };
    return files.flatMap((file) => visit(file, 0, ""));
}

type Props = { conversation?: string; node?: string; onFile(name: string): void };

export function StoryTree({ conversation, node, onFile }: Props) {
    const { files } = useTree();
    const [search, setSearch] = useState("");
    const [opened, setOpened] = useState<Record<string, boolean>>({});
    const wanted = search.trim().toLowerCase();
    const q = useSettled(wanted, PAUSE_MILLISECONDS);
    const lines = useApi<{ total: number; found: Use[] }>(
        "/graph/search",
        { q },
        { enabled: q !== "", keep: true },
    );
    const { total = 0, found } = (wanted && q && lines.data) || {};
    const items = useMemo(
        () =>
            list(
                files,
                wanted,
                found ?? [],
                (id, depth) => opened[id] ?? (depth === 0 || id === conversation),
            ),
        [files, wanted, found, opened, conversation],
    );
    const scroller = useRef<HTMLDivElement>(null);
    const virtual = useVirtualizer({
        count: items.length,
        getScrollElement: () => scroller.current,
        estimateSize: () => ROW_HEIGHT,
        overscan: 8,
    });
    const current = node ? `${conversation}.${node}` : conversation;
    const place = wanted ? -1 : items.findIndex((item) => "id" in item && item.id === current);
    useEffect(() => {
        if (place >= 0) {
            virtual.scrollToIndex(place);
        }
    }, [current, place >= 0]);
    const isSearching = q !== wanted || lines.isFetching;
    return (
        <>
            <input
                className="input tree-search"
                type="search"
                aria-label="Find a conversation, a node or a line"
                placeholder="Search names and lines"
                value={search}
                onChange={(event) => setSearch(event.target.value)}
            />
            <div className="tree" ref={scroller}>
                <ul style={{ height: virtual.getTotalSize() }}>
                    {virtual.getVirtualItems().map(({ index, start }) => {
                        const item = items[index] as Item | Hit;
                        return (
                            <li
                                key={index}
                                className={
                                    "id" in item && item.id === current ? "current" : undefined
                                }
                                style={{ top: start, paddingLeft: item.depth * 12 }}
                            >
                                {"use" in item ? (
                                    <Words use={item.use} search={wanted} />
                                ) : (
                                    <Twig
                                        {...item}
                                        onFile={onFile}
                                        onToggle={() =>
                                            setOpened({ ...opened, [item.id]: !item.open })
                                        }
                                    />
                                )}
                            </li>
                        );
                    })}
                </ul>
                {wanted && !isSearching && items.length === 0 && (
                    <p className="muted">No name or line has that in it.</p>
                )}
                {found && total > found.length && (
                    <p className="muted">And {total - found.length} more lines.</p>
                )}
            </div>
        </>
    );
}

/** A line that was found, from a little before the match. */
function Words({ use, search }: { use: Use; search: string }) {
    const text = use.text ?? "";
    const start = text.toLowerCase().indexOf(search);
    const end = start + search.length;
    const from = start > LEAD ? text.indexOf(" ", start - LEAD) + 1 : 0;
    return (
        <button type="button" className="twig hit" title={text} onClick={() => goToUse(use)}>
            {start < 0 ? (
                <span className="clip">{text}</span>
            ) : (
                <span className="clip">
                    {from > 0 && "…"}
                    {text.slice(Math.min(from, start), start)}
                    <mark>{text.slice(start, end)}</mark>
                    {text.slice(end)}
                </span>
            )}
        </button>
    );
}

type TwigProps = Item & { onFile(name: string): void; onToggle(): void };

function Twig({ branch, depth, id, open, onFile, onToggle }: TwigProps) {
    const name = <span className="clip">{branch.name}</span>;
    return (
        <>
            {branch.branches?.length ? (
                <button
                    type="button"
                    className="twist"
                    aria-label={`What ${id} holds`}
                    aria-expanded={open}
                    onClick={onToggle}
                >
                    {open ? <ChevronDown /> : <ChevronRight />}
                </button>
            ) : (
                <span className="twist" />
            )}
            {depth === 0 ? (
                <button type="button" className="twig muted" title={id} onClick={() => onFile(id)}>
                    {branch.locked === "foreign" ? <FileLock /> : <FileText />}
                    {name}
                </button>
            ) : (
                <Link className="twig" href={boxAddress(id)}>
                    {depth === 1 && <MessagesSquare />}
                    {name}
                </Link>
            )}
            <Marks errors={branch.errors} warnings={branch.warnings} />
        </>
    );
}
