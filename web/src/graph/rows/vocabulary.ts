// What to offer for the word that is being typed.
import type { Name, Tree } from "../types";

export const STATEMENTS = (
    "set do if elif else while once pick group raise offer goto call return end wait start " +
    "reset act reuse caption role hold enter exit interrupted resumed at story reaction until " +
    "needs then"
).split(" ");

const OPTIONS = { line: "once overlap delay weight", choice: "say once enabled after" };

export type Wanted = "speaker" | "expression" | "script" | "tag" | keyof typeof OPTIONS;

const named = (sort: string, names: string[]): Name[] => names.map((name) => ({ name, sort }));

function targets({ files }: Tree, conversation: string): Name[] {
    return files
        .flatMap((file) => file.branches ?? [])
        .flatMap(({ name, branches = [] }) =>
            name === conversation
                ? branches.map((node) => ({ name: node.name, sort: "node" }))
                : [{ name, sort: "conversation" }],
        );
}

/** What may follow `owner.`: a conversation's nodes, a board's facts, or else an entity's. */
function membersOf(tree: Tree, owner: string): Name[] {
    const nodes = targets(tree, owner).filter(({ sort }) => sort === "node");
    const facts = tree.names.filter(({ sort }) => sort === "fact");
    const onBoard = facts
        .filter(({ name }) => name.startsWith(`${owner}.`))
        .map(({ name }) => name.slice(owner.length + 1));
    const own = [...nodes, ...named("fact", onBoard)];
    return own.length > 0 ? own : facts.filter(({ name }) => !name.includes("."));
}

/** `before` is what stands before the word. */
export function vocabulary(
    tree: Tree,
    wanted: Wanted,
    context: { before: string; box: string; tags: string[] },
): Name[] {
    const sorts = (...list: string[]) => tree.names.filter(({ sort }) => list.includes(sort));
    if (wanted === "speaker") {
        return sorts("speaker", "role");
    }
    if (wanted === "tag") {
        return named("tag", context.tags);
    }
    if (wanted === "line" || wanted === "choice") {
        return named("option", OPTIONS[wanted].split(" "));
    }
    const before = context.before.trim();
    if (wanted === "script" && before === "") {
        return named("statement", STATEMENTS);
    }
    const owner = /([\p{L}\p{M}\p{N}_]+)\.$/u.exec(context.before)?.[1];
    if (owner) {
        return membersOf(tree, owner);
    }
    if (/^(goto|call|start at)$/.test(before)) {
        return [...targets(tree, context.box.split(".")[0] ?? ""), ...sorts("task")];
    }
    if (/\b(on|raise|offer|wait for)$/.test(before)) {
        return tree.events.map(({ name }) => ({ name, sort: "event" }));
    }
    const only = { do: "command", act: "action" }[before];
    return only ? sorts(only) : tree.names.filter(({ sort }) => sort !== "command");
}
