// A value that lives outside React, and that components can watch.
import { useSyncExternalStore } from "react";

export type Store<Value> = { get(): Value; set(value: Value): void; use(): Value };

export function createStore<Value>(value: Value): Store<Value> {
    const watchers = new Set<() => void>();
    const get = () => value;
    const watch = (watcher: () => void) => {
        watchers.add(watcher);
        return () => watchers.delete(watcher);
    };
    return {
        get,
        set(next) {
            value = next;
            for (const watcher of watchers) {
                watcher();
            }
        },
        use: function useStore() {
            return useSyncExternalStore(watch, get);
        },
    };
}
