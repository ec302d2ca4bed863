// Small hooks that belong to no one page.
import { useEffect, useState, useSyncExternalStore } from "react";
import { useSearchParams } from "wouter";

const phone = matchMedia("(max-width: 720px)");

function watchPhone(watcher: () => void): () => void {
    phone.addEventListener("change", watcher);
    return () => phone.removeEventListener("change", watcher);
}

export function useIsPhone(): boolean {
    return useSyncExternalStore(watchPhone, () => phone.matches);
}

/** `value`, once it has stopped changing. */
export function useSettled<Value>(value: Value, milliseconds: number): Value {
    const [settled, setSettled] = useState(value);
    useEffect(() => {
        const timer = setTimeout(() => setSettled(value), milliseconds);
        return () => clearTimeout(timer);
    }, [value, milliseconds]);
    return settled;
}

export type Parameters = Record<string, string | undefined>;

/** The address's query, and a way to change parts of it. An empty value removes its part. */
export function useParameters(): [Parameters, (changes: Parameters, replace?: boolean) => void] {
    const [search, setSearch] = useSearchParams();
    function change(changes: Parameters, replace = false) {
        const all = { ...Object.fromEntries(new URLSearchParams(location.search)), ...changes };
        setSearch(
            Object.entries(all).filter((entry): entry is [string, string] => !!entry[1]),
            { replace },
        );
    }
    return [Object.fromEntries(search), change];
}
