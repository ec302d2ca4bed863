// Copies rows and nodes as script, so that they can be pasted into any editor and back.
import { request } from "../../api/client";
import { createStore } from "../../ui/store";

/** What was last copied here. */
export const copied = createStore("");

// On a plain-HTTP team server, a page cannot write to the system's clipboard.
let isShared = true;

export async function copy(file: string, keys: string[]): Promise<string> {
    const body = { file, keys };
    const { script } = await request<{ script: string }>("POST", "/graph/copies", { body });
    copied.set(script);
    const written = navigator.clipboard?.writeText(script).then(() => true);
    isShared = (await written?.catch(() => false)) ?? false;
    return script;
}

/** The script that a paste brings; empty if it is meant for a field. */
export function pasted({ target, clipboardData, defaultPrevented }: ClipboardEvent): string {
    const isTyping = (target as Element).closest?.("input, textarea, [contenteditable], dialog");
    const text = isShared ? clipboardData?.getData("text/plain") : "";
    return isTyping || defaultPrevented ? "" : text || copied.get();
}
