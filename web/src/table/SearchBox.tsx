// Search as you type. The address follows a moment behind the keys.
import { Search } from "lucide-react";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import { useParameters, useSettled } from "../ui/hooks";
import { useKeys } from "../ui/keys";

export function SearchBox() {
    const [{ q = "" }, setParameters] = useParameters();
    const [typed, setTyped] = useState(q);
    const settled = useSettled(typed, 60);
    const sent = useRef(q);
    const input = useRef<HTMLInputElement>(null);
    const search = useEffectEvent((words: string) => {
        if (words !== q) {
            sent.current = words;
            setParameters({ q: words }, !!q);
        }
    });
    useEffect(() => search(settled), [settled]);
    // Back, or clearing the filters, changes the address from elsewhere.
    useEffect(() => {
        if (q !== sent.current) {
            sent.current = q;
            setTyped(q);
        }
    }, [q]);
    useKeys({ "/": () => input.current?.select() });
    return (
        <label className="input row search-box">
            <Search className="muted" />
            <input
                ref={input}
                type="search"
                className="grow"
                aria-label="Search"
                placeholder="Search"
                value={typed}
                onChange={({ target }) => setTyped(target.value)}
                onKeyDown={(event) => {
                    if (
                        ["Enter", "Escape", "ArrowDown"].includes(event.key) &&
                        !event.nativeEvent.isComposing
                    ) {
                        event.preventDefault();
                        event.currentTarget.blur();
                    }
                }}
            />
            {!typed && (
                <kbd className="muted desktop-only" aria-hidden>
                    /
                </kbd>
            )}
        </label>
    );
}
