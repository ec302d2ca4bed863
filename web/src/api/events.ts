// What the studio announces, as this tab hears it.
import { useEffect, useEffectEvent } from "react";
import { createStore } from "../ui/store";
import { openStream, type StudioEvent } from "./stream";

const listeners = new Set<(event: StudioEvent) => void>();
let started = false;

/** Whether the studio can be reached. */
export const connection = createStore(true);

function hear(event: StudioEvent): void {
    connection.set(event.name !== "lost");
    for (const listener of listeners) {
        listener(event);
    }
}

function start(): void {
    started = true;
    if (typeof SharedWorker === "undefined") {
        openStream(hear);
        return;
    }
    new BroadcastChannel("wilco-events").onmessage = ({ data }) => hear(data);
    const worker = new SharedWorker(new URL("./stream.worker.ts", import.meta.url), {
        type: "module",
    });
    worker.onerror = () => openStream(hear);
}

export function useEvents(listener: (event: StudioEvent) => void): void {
    const latest = useEffectEvent(listener);
    useEffect(() => {
        const forward = (event: StudioEvent) => latest(event);
        listeners.add(forward);
        if (!started) {
            start();
        }
        return () => void listeners.delete(forward);
    }, []);
}
