// A word diff, as the server made it.
import type { Edit } from "../api/types";
import { keyed } from "./keyed";

const elements = { same: "span", removed: "del", added: "ins" } as const;

export function Diff({ edits }: { edits: Edit[] }) {
    return (
        <p className="prose" dir="auto">
            {keyed(edits).map(([key, { kind, text }]) => {
                const Element = elements[kind];
                return <Element key={key}>{text}</Element>;
            })}
        </p>
    );
}
