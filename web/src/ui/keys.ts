// Keyboard shortcuts.
import { useEffect, useEffectEvent } from "react";
import { isStray } from "./strayKeys";

export const MODIFIER = /Mac|iPhone|iPad/.test(navigator.userAgent) ? "⌘" : "Ctrl";

type Press = Pick<KeyboardEvent, "key" | "ctrlKey" | "metaKey" | "altKey">;

/** "j", "J" (with Shift), "ArrowDown", "Mod+Enter", "Alt+ArrowUp". Mod is Ctrl or ⌘. */
export function keyName({ key, ctrlKey, metaKey, altKey }: Press): string {
    return `${ctrlKey || metaKey ? "Mod+" : ""}${altKey ? "Alt+" : ""}${key}`;
}

function belongsToTarget({ target, key }: KeyboardEvent): boolean {
    const within = (selector: string) => target instanceof Element && !!target.closest(selector);
    return (
        within(
            "input:not([type=checkbox]), textarea, select, [contenteditable], dialog, [popover]",
        ) ||
        ((key === "Enter" || key === " ") && within("button, a, input, summary"))
    );
}

/** Binds keys for the whole page. They rest while someone types, unless `whileTyping`. */
export function useKeys(
    bindings: Record<string, ((event: KeyboardEvent) => unknown) | undefined>,
    { whileTyping = false } = {},
): void {
    const press = useEffectEvent((event: KeyboardEvent) => {
        const action = bindings[keyName(event)];
        const free = !event.defaultPrevented && !event.isComposing && !isStray(event);
        if (action && free && (whileTyping || !belongsToTarget(event))) {
            event.preventDefault();
            action(event);
        }
    });
    useEffect(() => {
        const listener = (event: KeyboardEvent) => press(event);
        window.addEventListener("keydown", listener);
        return () => window.removeEventListener("keydown", listener);
    }, []);
}
