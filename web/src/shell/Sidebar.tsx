// The navigation: a sidebar, or on a phone a bar of tabs.
import { Ellipsis, Keyboard, List as ListIcon, PencilLine, Search } from "lucide-react";
import { useState } from "react";
import { Link } from "wouter";
import { withQuery } from "../api/client";
import { useApi } from "../api/queries";
import type { List } from "../api/types";
import { useDraftKeys } from "../editing/drafts";
import { Unsaved } from "../editing/Unsaved";
import { number } from "../ui/format";
import { useParameters, useSettled } from "../ui/hooks";
import { MODIFIER, useKeys } from "../ui/keys";
import { type Area, areas } from "./areas";
import { Palette } from "./Palette";
import { Shortcuts, useGoKeys } from "./Shortcuts";
import { useStudio } from "./studio";

function AreaLink({ area, current }: { area: Area; current?: Area }) {
    const { errors, warnings } = useStudio().story;
    const count = area.path === "/problems" ? errors || warnings : 0;
    return (
        <Link
            href={area.path}
            className={`nav-item ${area.place ? "minor" : ""}`}
            aria-current={area === current ? "page" : undefined}
        >
            <area.icon />
            <span className="grow">{area.title}</span>
            {count > 0 && <span className={`badge ${errors ? "bad" : ""}`}>{number(count)}</span>}
        </Link>
    );
}

export function Sidebar({ current }: { current?: Area }) {
    const { story } = useStudio();
    const [{ list }] = useParameters();
    const lists = useApi<{ lists: List[] }>("/lists").data?.lists ?? [];
    const drafts = useDraftKeys().length;
    // An edit that is saved in the ordinary way is gone before it is worth a mention.
    const hasDrafts = useSettled(drafts > 0, 1500) && drafts > 0;
    const [dialog, setDialog] = useState<"palette" | "keys" | "unsaved">();
    const close = () => setDialog(undefined);
    useGoKeys();
    useKeys({ "Mod+k": () => setDialog("palette") }, { whileTyping: true });
    useKeys({ "?": () => setDialog("keys") });
    const links = (...places: Area["place"][]) =>
        areas
            .filter(({ place }) => places.includes(place))
            .map((area) => (
                <AreaLink key={area.path} area={area} current={list ? undefined : current} />
            ));
    return (
        <>
            <nav className="sidebar" aria-label="Studio">
                <div className="row brand minor">
                    <img src="/icon.svg" alt="" width={22} height={22} />
                    <span className="clip">{story.name}</span>
                </div>
                <button
                    type="button"
                    className="nav-item minor"
                    onClick={() => setDialog("palette")}
                >
                    <Search />
                    <span className="grow">Go to</span>
                    <kbd aria-hidden>{MODIFIER} K</kbd>
                </button>
                {links(undefined, "sidebar")}
                {lists.length > 0 && <span className="caption minor">Lists</span>}
                {lists.map(({ id, name, lines }) => (
                    <Link
                        key={id}
                        href={withQuery("/lines", { list: id })}
                        className="nav-item minor"
                        aria-current={list === String(id) ? "page" : undefined}
                    >
                        <ListIcon />
                        <span className="grow clip">{name}</span>
                        <span className="small">{number(lines)}</span>
                    </Link>
                ))}
                <span className="grow minor" />
                {hasDrafts && (
                    <button type="button" className="nav-item" onClick={() => setDialog("unsaved")}>
                        <PencilLine className="tone-warn" />
                        <span className="grow">Unsaved</span>
                        <span className="badge warn minor">{drafts}</span>
                    </button>
                )}
                {links("foot")}
                <button type="button" className="nav-item minor" onClick={() => setDialog("keys")}>
                    <Keyboard />
                    <span className="grow">Shortcuts</span>
                    <kbd aria-hidden>?</kbd>
                </button>
                <button
                    type="button"
                    className="nav-item phone-only"
                    onClick={() => setDialog("palette")}
                >
                    <Ellipsis /> More
                </button>
            </nav>
            {dialog === "palette" && <Palette lists={lists} onClose={close} />}
            {dialog === "keys" && <Shortcuts onClose={close} />}
            {dialog === "unsaved" && <Unsaved onClose={close} />}
        </>
    );
}
