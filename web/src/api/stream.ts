// The connection to the event stream, which opens again whenever it is lost.
import { apiUrl } from "./client";

const EVENT_NAMES = [
    "hello",
    "reset",
    "lines",
    "story",
    "comments",
    "lists",
    "mark",
    "layout",
] as const;
const RETRY_MILLISECONDS = 1500;

/** `lost` is ours: the connection dropped. `hello` follows once it is back. */
export type StudioEvent = {
    name: (typeof EVENT_NAMES)[number] | "lost";
    data?: Record<string, unknown>;
};

export function openStream(hear: (event: StudioEvent) => void): void {
    const source = new EventSource(apiUrl("/events"));
    for (const name of EVENT_NAMES) {
        source.addEventListener(name, ({ data }) => hear({ name, data: JSON.parse(data || "{}") }));
    }
    // A browser gives up for good after a refusal, such as a proxy's while the studio restarts.
    source.onerror = () => {
        source.close();
        hear({ name: "lost" });
        setTimeout(() => openStream(hear), RETRY_MILLISECONDS);
    };
}
