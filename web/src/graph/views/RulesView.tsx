// The events and facts, beside the rules or uses of the one that is chosen.
import { useState } from "react";
import { Link, useSearchParams } from "wouter";
import { addressOf, eventAddress, factAddress } from "../addresses";
import { Marks } from "../Marks";
import { Pane } from "../Pane";
import { LinkDialog } from "../rows/LinkDialog";
import { useTree } from "../story";
import type { Tally } from "../types";
import { FactSheet } from "./FactSheet";
import { RuleSheet } from "./RuleSheet";

const MOST_LISTED = 300;

export function RulesView() {
    const { events, whens, names } = useTree();
    const [query] = useSearchParams();
    const [search, setSearch] = useState("");
    const fact = query.get("fact");
    const event = fact || query.has("when") ? undefined : (query.get("event") ?? events[0]?.name);
    const found = <Item extends { name: string }>(items: Item[]) =>
        items
            .filter(({ name }) => name.toLowerCase().includes(search.trim().toLowerCase()))
            .slice(0, MOST_LISTED);
    const item = (
        name: string,
        href: string,
        isCurrent: boolean,
        held: Tally & { rules?: number },
    ) => (
        <Link key={href} className="nav-item" href={href} aria-current={isCurrent || undefined}>
            <span className="grow clip">{name}</span>
            <Marks errors={held.errors} warnings={held.warnings} />
            <span className="small">{held.rules}</span>
        </Link>
    );
    return (
        <>
            <Pane name="Events and facts" side="left" width={228}>
                <input
                    className="input tree-search"
                    type="search"
                    aria-label="Find an event or fact"
                    placeholder="Search"
                    value={search}
                    onChange={({ target }) => setSearch(target.value)}
                />
                <div className="tree">
                    <h2 className="caption">Events</h2>
                    {found(events).map((one) =>
                        item(one.name, eventAddress(one.name), one.name === event, one),
                    )}
                    {item(
                        "when…",
                        addressOf({ within: "when", name: "" }) ?? "",
                        !fact && !event,
                        whens,
                    )}
                    <h2 className="caption">Facts</h2>
                    {found(names.filter(({ sort }) => sort === "fact")).map((one) =>
                        item(one.name, factAddress(one.name), one.name === fact, one),
                    )}
                </div>
            </Pane>
            <div className="view paper">
                {fact ? <FactSheet fact={fact} /> : <RuleSheet key={event} event={event} />}
                <LinkDialog />
            </div>
        </>
    );
}
