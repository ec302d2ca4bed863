// The cache of what has been read from the API. Events and writes keep it fresh.
import { keepPreviousData, QueryCache, QueryClient, useQuery } from "@tanstack/react-query";
import { ApiError, type Method, type Query, request } from "./client";
import { useEvents } from "./events";
import type { StudioEvent } from "./stream";

const REFRESH_DELAY_MILLISECONDS = 120;

export const queryClient: QueryClient = new QueryClient({
    queryCache: new QueryCache({ onError: noticeSignOut }),
    defaultOptions: {
        // The studio is often on this machine, where the browser's idea of "online" means nothing.
        queries: { staleTime: Infinity, gcTime: 60_000, retry: false, networkMode: "always" },
    },
});

function noticeSignOut(error: unknown): void {
    if (error instanceof ApiError && error.refusal.code === "not-signed-in") {
        void refresh("/session");
    }
}

/** Reads again whatever is shown from paths that start with `prefix`. */
export function refresh(prefix = "/"): Promise<void> {
    return queryClient.invalidateQueries({
        predicate: ({ queryKey }) => String(queryKey[0]).startsWith(prefix),
    });
}

export function apiQuery<Reply>(path: string, query: Query = {}) {
    return {
        queryKey: [path, query],
        queryFn: ({ signal }: { signal: AbortSignal }) =>
            request<Reply>("GET", path, { query, signal }),
    };
}

/** Reads a path, and again whenever it may have changed. `keep` shows the last reply meanwhile. */
export function useApi<Reply>(path: string, query?: Query, { enabled = true, keep = false } = {}) {
    return useQuery({
        ...apiQuery<Reply>(path, query),
        enabled,
        placeholderData: keep ? keepPreviousData : undefined,
    });
}

const pending = new Set<string>();

// A burst of events makes one round of requests.
function refreshSoon(prefix: string): void {
    if (!pending.has(prefix)) {
        pending.add(prefix);
        setTimeout(() => {
            pending.delete(prefix);
            void refresh(prefix);
        }, REFRESH_DELAY_MILLISECONDS);
    }
}

/** Makes a change, after which everything shown is read again. */
export async function write<Reply = void>(
    method: Method,
    path: string,
    body?: object,
    query?: Query,
): Promise<Reply> {
    try {
        return await request<Reply>(method, path, { body, query });
    } finally {
        refreshSoon("/");
    }
}

const affected: Partial<Record<StudioEvent["name"], string[]>> = {
    comments: ["/lines"],
    layout: ["/graph/conversations"],
    mark: ["/lines"],
    lists: ["/lists", "/lines"],
    lost: ["/session"],
};

export function useLiveQueries(): void {
    useEvents(({ name }) => (affected[name] ?? ["/"]).forEach(refreshSoon));
}
