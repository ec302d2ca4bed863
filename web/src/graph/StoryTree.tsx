// The files, conversations and nodes, with search.
import { useVirtualizer } from "@tanstack/react-virtual";
import { ChevronDown, ChevronRight, FileLock, FileText, MessagesSquare } from "lucide-react";
import { useMemo, useRef, useState } from "react";
import { Link } from "wouter";
import { boxAddress } from "./addresses";
import { Marks } from "./Marks";
import { useTree } from "./story";
import type { Branch } from "./types";

const ROW_HEIGHT = 28;

type Item = { branch: Branch; depth: number; id: string; open: boolean };

/** A search opens whatever holds a match. */
function list(files: Branch[], search: string, isOpen: (id: string, depth: number) => boolean) {
    const visit = (branch: Branch, depth: number, above: string): Item[] => {
        const id = depth === 2 ? `${above}.${branch.name}` : branch.name;
        const open = search !== "" || isOpen(id, depth);
        const inner = open ? (branch.branches ?? []).flatMap((b) => visit(b, depth + 1, id)) : [];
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
    const items = useMemo(
        () =>
            list(
                files,
                search.trim().toLowerCase(),
                (id, depth) => opened[id] ?? (depth === 0 || id === conversation),
            ),
        [files, search, opened, conversation],
    );
    const scroller = useRef<HTMLDivElement>(null);
    const virtual = useVirtualizer({
        count: items.length,
        getScrollElement: () => scroller.current,
        estimateSize: () => ROW_HEIGHT,
        overscan: 8,
    });
    const current = node ? `${conversation}.${node}` : conversation;
    return (
        <>
            <input
                className="input tree-search"
                type="search"
                aria-label="Find a conversation or node"
                placeholder="Search"
                value={search}
                onChange={(event) => setSearch(event.target.value)}
            />
            <div className="tree" ref={scroller}>
                <ul style={{ height: virtual.getTotalSize() }}>
                    {virtual.getVirtualItems().map(({ index, start }) => {
                        const item = items[index] as Item;
                        return (
                            <li
                                key={index}
                                className={item.id === current ? "current" : undefined}
                                style={{ top: start, paddingLeft: item.depth * 12 }}
                            >
                                <Twig
                                    {...item}
                                    onFile={onFile}
                                    onToggle={() => setOpened({ ...opened, [item.id]: !item.open })}
                                />
                            </li>
                        );
                    })}
                </ul>
                {search && items.length === 0 && <p className="muted">Nothing has that name.</p>}
            </div>
        </>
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
