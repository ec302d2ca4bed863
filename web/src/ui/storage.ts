// What this browser remembers between visits. Where storage is full or forbidden, it lasts as long
// as the tab.
import { useCallback, useMemo, useSyncExternalStore } from "react";

const PREFIX = "wilco.1.";
const unstored = new Map<string, string | null>();
const watchers = new Set<() => void>();

function announce(): void {
    for (const watcher of watchers) {
        watcher();
    }
}

function watch(watcher: () => void): () => void {
    watchers.add(watcher);
    return () => watchers.delete(watcher);
}

window.addEventListener("storage", announce);

function readText(key: string): string | null {
    try {
        return unstored.has(key) ? (unstored.get(key) ?? null) : localStorage.getItem(PREFIX + key);
    } catch {
        return null;
    }
}

function parse<Value>(text: string | null): Value | undefined {
    try {
        return JSON.parse(text ?? "") as Value;
    } catch {
        return undefined;
    }
}

export function recall<Value>(key: string): Value | undefined {
    return parse(readText(key));
}

/** Whether its value would be lost with the tab. */
export const isUnstored = (key: string) => !!unstored.get(key);

/** `undefined` forgets. */
export function remember(key: string, value: unknown): void {
    const text = value === undefined ? null : JSON.stringify(value);
    try {
        if (text === null) {
            localStorage.removeItem(PREFIX + key);
        } else {
            localStorage.setItem(PREFIX + key, text);
        }
        unstored.delete(key);
    } catch {
        unstored.set(key, text);
    }
    announce();
}

export function useStored<Value>(key: string): [Value | undefined, (value?: Value) => void] {
    const text = useSyncExternalStore(watch, () => readText(key));
    const value = useMemo(() => parse<Value>(text), [text]);
    return [value, useCallback((next) => remember(key, next), [key])];
}

/** The keys that start with `prefix`. */
export function useStoredKeys(prefix: string): string[] {
    const text = useSyncExternalStore(watch, () => {
        const keys = [...new Set([...storedKeys(), ...unstored.keys()])];
        return keys
            .filter((key) => key.startsWith(prefix) && readText(key))
            .sort()
            .join("\n");
    });
    return text ? text.split("\n") : [];
}

function storedKeys(): string[] {
    try {
        return Object.keys(localStorage).map((key) => key.slice(PREFIX.length));
    } catch {
        return [];
    }
}
