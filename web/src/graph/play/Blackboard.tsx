// Every fact's value in the run, each of which can be changed.
import { useState } from "react";
import { send } from "./run";
import type { Fact } from "./types";

const MOST_LISTED = 200;

function Value({ name, value, values }: Fact) {
    function set(typed: string) {
        const next = typed.trim();
        const lacksQuotes = value.startsWith('"') && !next.startsWith('"');
        if (next !== value) {
            void send(`set ${name} = ${lacksQuotes ? JSON.stringify(next) : next}`);
        }
    }
    return values.length > 0 ? (
        <select className="input" value={value} onChange={({ target }) => set(target.value)}>
            {values.map((option) => (
                <option key={option}>{option}</option>
            ))}
        </select>
    ) : (
        <input
            key={value}
            className="input"
            defaultValue={value}
            onKeyDown={({ key, currentTarget }) => key === "Enter" && currentTarget.blur()}
            onBlur={({ target }) => set(target.value)}
        />
    );
}

export function Blackboard({ facts, changed }: { facts: Fact[]; changed?: Set<string> }) {
    const [search, setSearch] = useState("");
    const found = facts.filter(({ name }) => name.toLowerCase().includes(search.toLowerCase()));
    return (
        <div className="blackboard">
            <input
                className="input"
                type="search"
                aria-label="Find a fact"
                placeholder="Find a fact"
                value={search}
                onChange={({ target }) => setSearch(target.value)}
            />
            {found.slice(0, MOST_LISTED).map((fact) => (
                // biome-ignore lint/a11y/noLabelWithoutControl: Value is the control.
                <label key={fact.name} className={changed?.has(fact.name) ? "changed" : undefined}>
                    <code className="clip" title={fact.name}>
                        {fact.name}
                    </code>
                    <Value {...fact} />
                </label>
            ))}
            {found.length > MOST_LISTED && (
                <p className="muted">And {found.length - MOST_LISTED} more. Search to find them.</p>
            )}
            {found.length === 0 && <p className="muted">There is no such fact.</p>}
        </div>
    );
}
