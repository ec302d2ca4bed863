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
    const nodeKeys = chosen.filter(({ kind }) => kind === "node").map(({ key }) => key);

    async function addNode(at?: Point, from?: string) {
        const key = await editOrSay({ action: "node", file, key: from ?? name, linked: !!from });
        if (key) {
            arrangement.place(new Map(at ? [[key, at]] : []), false);
            select([key]);
            renaming.set(key);
        }
    }
    /** Resolves to whether there was anything to copy. */
    async function copy(): Promise<boolean> {
        if (nodeKeys.length === 0) {
            if (selected.size > 0) {
                toast("Only nodes can be copied or cut.");
            }
            return false;
        }
        const body = { file, keys: nodeKeys };
        copied = (await request<{ script: string }>("POST", "/graph/copies", { body })).script;
        await navigator.clipboard?.writeText(copied).catch(() => undefined);
        return true;
    }
    async function cut() {
        if (await copy()) {
            await editOrSay({ action: "remove", file, keys: nodeKeys, keep_links: true });
        }
    }
    async function duplicate() {
        if (await copy()) {
            await paste(copied);
        }
    }
    async function paste(script: string) {
        const key = script && (await editOrSay({ action: "insert", file, key: name, script }));
        if (key) {
            select([key]);
        }
    }
    async function removeRows(from: string, keys: string[], what: string) {
        if ((await editOrSay({ action: "remove", file: from, keys })) !== undefined) {
            toast(`Deleted ${what}.`, { label: "Undo", run: () => travel("undo") });
        }
    }
    async function remove() {
        // The first box stands for the whole conversation, which goes only if it is alone.
        const rows = chosen.filter(({ key }) => key !== name || chosen.length === 1);
        const keys = rows.map(({ key }) => key);
        if (keys.length > 0) {
            const what = keys.length === 1 ? (rows[0]?.name ?? "the rule") : `${keys.length} boxes`;
            await removeRows(file, keys, what);
        }
    }
    /** Removes the row that has the keyboard, or else the selected boxes. */
    async function removeFocused({ target }: KeyboardEvent) {
        const face = (target as Element).closest<HTMLElement>(".rows [data-key]");
        const id = face?.closest<HTMLElement>("[data-id]")?.dataset.id;
        const box = boxes.find((other) => other.id === id);
        if (!face?.dataset.key) {
            await remove();
        } else if (box && "row" in box) {
            // Or a second press would take the box.
            select([]);
            await removeRows(box.file, [face.dataset.key], "the row");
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
            Delete: removeFocused,
            "Mod+Backspace": removeFocused,
            "Mod+x": () => cut().catch(toastError),
            "Mod+d": () => duplicate().catch(toastError),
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
