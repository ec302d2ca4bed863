// What can be done to the selected boxes, and the keys that do it.
import { useEffect, useEffectEvent } from "react";
import { request } from "../../api/client";
import { useKeys } from "../../ui/keys";
import { createStore } from "../../ui/store";
import { toast, toastError } from "../../ui/toasts";
import type { Point } from "../board/geometry";
import { editOrSay, travel } from "../edits";
import type { Conversation } from "../types";
import type { Arrangement } from "./useArrangement";

/** The id of the box whose name is being typed. */
export const renaming = createStore<string | undefined>(undefined);

// The browser's own clipboard is not there on a plain-HTTP team server.
let copied = "";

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

    async function addNode(at?: Point, from?: string) {
        const key = await editOrSay({ action: "node", file, key: from ?? name, linked: !!from });
        if (key) {
            arrangement.place(new Map(at ? [[key, at]] : []), false);
            select([key]);
            renaming.set(key);
        }
    }
    async function copy() {
        const keys = chosen.filter(({ kind }) => kind === "node").map(({ key }) => key);
        if (keys.length > 0) {
            const body = { file, keys };
            copied = (await request<{ script: string }>("POST", "/graph/copies", { body })).script;
            await navigator.clipboard?.writeText(copied).catch(() => undefined);
        }
    }
    async function paste(script: string) {
        const key = script && (await editOrSay({ action: "insert", file, key: name, script }));
        if (key) {
            select([key]);
        }
    }
    async function remove() {
        // The first box stands for the whole conversation, which goes only if it is alone.
        const rows = chosen.filter(({ key }) => key !== name || chosen.length === 1);
        const keys = rows.map(({ key }) => key);
        if (keys.length > 0 && (await editOrSay({ action: "remove", file, keys })) !== undefined) {
            toast(
                `Deleted ${keys.length === 1 ? (rows[0]?.name ?? "the rule") : `${keys.length} boxes`}.`,
                {
                    label: "Undo",
                    run: () => travel("undo"),
                },
            );
        }
    }
    function fold(ids = selected.size > 0 ? [...selected] : boxes.map(({ id }) => id)) {
        const collapsed = ids.some((id) => !arrangement.spots.get(id)?.collapsed);
        arrangement.place(new Map(ids.map((id) => [id, { collapsed }])));
    }

    useKeys({
        "Mod+a": () => select(boxes.map(({ id }) => id)),
        "Mod+c": () => copy().catch(toastError),
        Escape: () => select([]),
        c: () => fold(),
        l: arrangement.tidy,
        ...(editable && {
            n: () => addNode(),
            F2: () => renaming.set([...selected][0]),
            Delete: remove,
            "Mod+Backspace": remove,
            "Mod+x": () => copy().then(remove, toastError),
            "Mod+d": () => copy().then(() => paste(copied), toastError),
        }),
    });
    const onPaste = useEffectEvent(({ target, clipboardData }: ClipboardEvent) => {
        const isTyping = (target as Element).closest?.("input, textarea, [contenteditable]");
        const text = clipboardData?.getData("text/plain") ?? "";
        if (editable && !isTyping) {
            void paste(/^node /m.test(text) ? text : copied);
        }
    });
    useEffect(() => {
        const listener = (event: ClipboardEvent) => onPaste(event);
        window.addEventListener("paste", listener);
        return () => window.removeEventListener("paste", listener);
    }, []);

    return { addNode, remove, fold, canRemove: editable && chosen.length > 0 };
}
