// What can be done to the selected boxes, and the keys that do it.
import { useEffect, useEffectEvent } from "react";
import { useKeys } from "../../ui/keys";
import { createStore } from "../../ui/store";
import { catchKeys } from "../../ui/strayKeys";
import { toast, toastError } from "../../ui/toasts";
import type { Point } from "../board/geometry";
import { editOrSay, editRows } from "../edits";
import { copy, pasted } from "../rows/clipboard";
import { pasteRows, picked } from "../rows/picking";
import { remove as removeRows } from "../rows/removing";
import type { Conversation, Row } from "../types";
import type { Arrangement } from "./useArrangement";

/** The id of the box whose name is being typed. */
export const renaming = createStore<string | undefined>(undefined);

let stopCatching: (() => string) | undefined;

/** What was typed for a new node's name before there was a field to type it in. */
export function takeEarlyName(): string {
    const typed = stopCatching?.() ?? "";
    stopCatching = undefined;
    return typed;
}

type Context = {
    conversation: Conversation;
    arrangement: Arrangement;
    editable: boolean;
    selected: Set<string>;
    select(ids: string[]): void;
};

export function useCommands({ conversation, arrangement, editable, selected, select }: Context) {
    const { name, file, boxes } = conversation;
    const chosen = boxes.flatMap((box) =>
        selected.has(box.id) && "row" in box && box.file === file ? [box.row] : [],
    );
    const nodes = chosen.filter(({ kind }) => kind === "node");

    async function addNode(at?: Point, from?: string) {
        takeEarlyName();
        stopCatching = catchKeys();
        const key = await editOrSay({
            action: "add_node",
            file,
            key: from ?? name,
            linked: !!from,
        });
        if (key) {
            arrangement.place(new Map(at ? [[key, at]] : []), false);
            select([key]);
            renaming.set(key);
        } else {
            takeEarlyName();
        }
    }
    function hasNodes(): boolean {
        if (nodes.length === 0 && selected.size > 0) {
            toast("Only nodes and rows can be copied or cut.");
        }
        return nodes.length > 0;
    }
    const copyNodes = async () =>
        hasNodes()
            ? copy(
                  file,
                  nodes.map(({ key }) => key),
              )
            : "";
    function removeBoxes(rows: Row[], cuts = false) {
        const what = rows.length === 1 ? (rows[0]?.name ?? "the rule") : `${rows.length} boxes`;
        return (
            rows.length > 0 && removeRows({ file, keys: rows.map(({ key }) => key), what, cuts })
        );
    }
    const cut = () => hasNodes() && removeBoxes(nodes, true);
    /** Nodes join the conversation, and rows the box that is selected. */
    async function paste(script = "") {
        const [box, another] = boxes.filter(({ id }) => selected.has(id));
        if (/^node /m.test(script)) {
            const keys = await editRows({ action: "paste", file, key: name, script });
            select(keys.filter((key) => key.startsWith(`${name}.`)));
        } else if (script && box && "row" in box && !another) {
            await pasteRows(script, { file: box.file, key: box.row.key, place: "inside" });
        } else if (script) {
            toast("Select the box or the row to paste at.");
        }
    }
    // The first box stands for the whole conversation, which goes only if it is alone.
    const remove = () =>
        removeBoxes(chosen.filter(({ key }) => key !== name || chosen.length === 1));
    function fold(ids = selected.size > 0 ? [...selected] : boxes.map(({ id }) => id)) {
        const collapsed = ids.some((id) => !arrangement.spots.get(id)?.collapsed);
        arrangement.place(new Map(ids.map((id) => [id, { collapsed }])));
    }

    useKeys({
        "Mod+a": () => {
            picked.set(undefined);
            select(boxes.map(({ id }) => id));
        },
        "Mod+c": () => copyNodes().catch(toastError),
        Escape: () => select([]),
        c: () => fold(),
        l: arrangement.tidy,
        ...(editable && {
            n: () => addNode(),
            F2: () => renaming.set([...selected][0]),
            Delete: remove,
            "Mod+Backspace": remove,
            "Mod+x": cut,
            "Mod+d": () => copyNodes().then(paste).catch(toastError),
        }),
    });
    // Either rows or boxes are selected, or a second Delete would take a row's box.
    const hasRows = picked.use() !== undefined;
    const deselect = useEffectEvent(() => select([]));
    useEffect(() => void (hasRows && deselect()), [hasRows]);

    const onPaste = useEffectEvent((event: ClipboardEvent) => {
        if (editable) {
            paste(pasted(event)).catch(toastError);
        }
    });
    useEffect(() => {
        const listener = (event: ClipboardEvent) => onPaste(event);
        window.addEventListener("paste", listener);
        return () => window.removeEventListener("paste", listener);
    }, []);

    return { addNode, remove, fold, canRemove: editable && chosen.length > 0 };
}
