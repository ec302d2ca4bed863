// Links a row to a node or a conversation that is picked from a list.
import { useState } from "react";
import { Dialog } from "../../ui/Dialog";
import { createStore } from "../../ui/store";
import { editOrSay } from "../edits";
import { useTree } from "../story";

const MOST_LISTED = 50;

type Source = { file: string; key: string; box: string };

/** The row whose target is being asked for. */
export const linking = createStore<Source | undefined>(undefined);

export function LinkDialog() {
    const source = linking.use();
    return source ? <Targets {...source} /> : null;
}

function Targets({ file, key, box }: Source) {
    const [search, setSearch] = useState("");
    const own = box.split(".")[0];
    const conversations = useTree().files.flatMap(({ branches }) => branches ?? []);
    const names = conversations
        .toSorted((a, b) => Number(b.name === own) - Number(a.name === own))
        .flatMap(({ name, branches = [] }) => [...branches.map((n) => `${name}.${n.name}`), name])
        .filter((name) => name.toLowerCase().includes(search.trim().toLowerCase()))
        .slice(0, MOST_LISTED);
    const canCreate = conversations.some(({ name }) => name === own) && search.trim() !== "";
    function link(to?: string) {
        linking.set(undefined);
        void editOrSay(
            to
                ? { action: "link", file, key, to }
                : { action: "node", file, key, name: search, linked: true },
        );
    }
    return (
        <Dialog title="Link to" onClose={() => linking.set(undefined)}>
            <input
                className="input"
                aria-label="Node or conversation"
                placeholder="Node or conversation"
                value={search}
                onChange={(event) => setSearch(event.target.value)}
                onKeyDown={(event) => {
                    if (event.key === "Enter" && (names[0] || canCreate)) {
                        event.preventDefault();
                        link(names[0]);
                    }
                }}
            />
            <div className="scroll">
                {names.map((name) => (
                    <button key={name} type="button" className="menu-item" onClick={() => link(name)}>
                        {name}
                    </button>
                ))}
                {canCreate && (
                    <button type="button" className="menu-item muted" onClick={() => link()}>
                        New node “{search.trim()}”
                    </button>
                )}
            </div>
        </Dialog>
    );
}
