// Keyboard shortcuts.
import { useEffect, useEffectEvent } from "react";

export const MODIFIER = /Mac|iPhone|iPad/.test(navigator.userAgent) ? "⌘" : "Ctrl";

type Press = Pick<KeyboardEvent, "key" | "ctrlKey" | "metaKey" | "altKey">;

/** "j", "J" (with Shift), "ArrowDown", "Mod+Enter", "Alt+ArrowUp". Mod is Ctrl or ⌘. */
export function keyName({ key, ctrlKey, metaKey, altKey }: Press): string {
    return `${ctrlKey || metaKey ? "Mod+" : ""}${altKey ? "Alt+" : ""}${key}`;
}

// A field can go from under someone's fingers, when it scrolls away or a teammate deletes its box.
// The rest of their sentence must not be taken for shortcuts.
let typedIn: Element | undefined;
addEventListener(
    "input",
    ({ target }) => {
        typedIn = target as Element;
    },
    true,
);
for (const name of ["pointerdown", "keydown"]) {
    addEventListener(
        name,
        (event) => {
            if (
                !(event instanceof KeyboardEvent) ||
                ["Enter", "Escape", "Tab"].includes(event.key)
            ) {
                typedIn = undefined;
            }
        },
        true,
    );
}

const isStray = ({ ctrlKey, metaKey }: Press) =>
    typedIn?.isConnected === false && !ctrlKey && !metaKey;

/** Collects what is typed, for a field that is on its way, until the function that it gives is
 * called. That gives the text, with a line end if it was entered. */
export function catchKeys(): () => string {
    let typed = "";
    const done = new AbortController();
    const options = { capture: true, signal: done.signal };
    function hear(event: KeyboardEvent) {
        const name = keyName(event);
        if ([...name].length === 1 || name === "Backspace" || name === "Enter") {
            event.preventDefault();
            event.stopPropagation();
            typed = name === "Backspace" ? typed.slice(0, -1) : typed + name.replace("Enter", "\n");
        }
    }
    addEventListener("keydown", hear, options);
    addEventListener("pointerdown", () => done.abort(), options);
    return () => {
        done.abort();
        return typed;
    };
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
