// Every fact's value in the run, each of which can be changed.
import { useState } from "react";
import { send } from "./run";
import type { Fact } from "./types";

const MOST_LISTED = 200;

function Value({ name, value, values }: Fact) {
    const set = (next: string) => next.trim() !== value && send(`set ${name} = ${next}`);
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

export function Blackboard({ facts }: { facts: Fact[] }) {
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
                <label key={fact.name}>
                    <code className="clip">{fact.name}</code>
                    <Value {...fact} />
                </label>
            ))}
        </div>
    );
}
