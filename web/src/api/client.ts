// Requests to the studio's API.
import type { Refusal } from "./types";

export type Query = Record<string, string | number | boolean | string[] | undefined>;
export type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";

/** A request that failed. Its status is 0 if the studio could not be reached. */
export class ApiError extends Error {
    constructor(
        readonly status: number,
        readonly refusal: Refusal,
    ) {
        super(refusal.message);
    }
}

/** A template tag that escapes what it inserts: route`/lines/${id}`. */
export function route(parts: TemplateStringsArray, ...values: (string | number)[]): string {
    return String.raw(parts, ...values.map(encodeURIComponent));
}

/** `path?name=value`, leaving out empty values. */
export function withQuery(path: string, query: Query = {}): string {
    const search = new URLSearchParams();
    for (const [name, values] of Object.entries(query)) {
        for (const value of [values].flat()) {
            if (value !== undefined && value !== "") {
                search.append(name, String(value));
            }
        }
    }
    const text = search.toString();
    return text ? `${path}?${text}` : path;
}

export function apiUrl(path: string, query?: Query): string {
    return withQuery(`/api/v1${path}`, query);
}

/** Gives the reply if it is a success, and otherwise throws an ApiError. */
export async function fetchOrRefuse(url: string, init?: RequestInit): Promise<Response> {
    const reply = await fetch(url, init).catch(() => {
        throw new ApiError(0, { code: "offline", message: "the studio cannot be reached" });
    });
    if (reply.ok) {
        return reply;
    }
    // A proxy in front of the studio refuses in its own way.
    const unknown = { code: "unknown", message: `the server answered ${reply.status}` };
    const body = await reply.json().catch(() => undefined);
    throw new ApiError(reply.status, body?.error ?? unknown);
}

/** A Blob is sent as it is, and any other body as JSON. */
export async function request<Reply = void>(
    method: Method,
    path: string,
    { body, query, signal }: { body?: object; query?: Query; signal?: AbortSignal } = {},
): Promise<Reply> {
    const isFile = body instanceof Blob;
    const reply = await fetchOrRefuse(apiUrl(path, query), {
        method,
        signal,
        body: isFile ? body : JSON.stringify(body),
        headers: body && { "Content-Type": `application/${isFile ? "octet-stream" : "json"}` },
    });
    return (reply.status === 204 ? undefined : await reply.json()) as Reply;
}

/** The API's messages are fragments, like a compiler's. Pages show sentences. */
export function sentence(message: unknown): string {
    const text = message instanceof Error ? message.message : String(message);
    return text.charAt(0).toUpperCase() + text.slice(1) + (/[.?!]$/.test(text) ? "" : ".");
}
