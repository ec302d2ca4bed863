// Keys that are meant for a field which is not there: one that is yet to be drawn, or has gone from
// under someone's fingers. They must not be taken for shortcuts.

let lastField: Element | undefined;

function noteField(event: Event): void {
    const isDone =
        event instanceof KeyboardEvent
            ? ["Enter", "Escape", "Tab"].includes(event.key)
            : event.type === "pointerdown";
    if (isDone) {
        lastField = undefined;
    } else if (event.target instanceof Element && event.target.matches("input, textarea")) {
        lastField = event.target;
    }
}

for (const name of ["focusin", "pointerdown", "keydown"]) {
    addEventListener(name, noteField, { capture: true });
}

const isPlain = ({ ctrlKey, metaKey }: KeyboardEvent) => !ctrlKey && !metaKey;

/** Whether its field has gone, and nothing has been clicked or given the keyboard since. */
export const isStray = (event: KeyboardEvent) =>
    lastField?.isConnected === false && event.target === document.body && isPlain(event);

/** Collects keys until the function that it gives is called, for their text. Enter is a line end. */
export function catchKeys(): () => string {
    let typed = "";
    const done = new AbortController();
    const options = { capture: true, signal: done.signal };
    function hear(event: KeyboardEvent) {
        const { key } = event;
        if (isPlain(event) && ([...key].length === 1 || key === "Backspace" || key === "Enter")) {
            event.preventDefault();
            event.stopPropagation();
            typed = key === "Backspace" ? typed.slice(0, -1) : typed + key.replace("Enter", "\n");
        }
    }
    addEventListener("keydown", hear, options);
    addEventListener("pointerdown", () => done.abort(), options);
    return () => {
        done.abort();
        return typed;
    };
}
