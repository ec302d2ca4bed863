// Which lines a page shows. It lives in the address, under the API's own names.
import { request } from "../api/client";
import type { Line, LinePage } from "../api/types";
import type { Parameters } from "../ui/hooks";

export const NARROWING = [
    "q",
    "speaker",
    "voice",
    "section",
    "tag",
    "file",
    "kind",
    "state",
    "list",
] as const;
export const NO_FILTER: Parameters = Object.fromEntries(NARROWING.map((name) => [name, ""]));
export const PAGE_SIZE = 100;
const LARGEST_PAGE = 1000;

export function filterOf(parameters: Parameters): Parameters {
    return Object.fromEntries(
        [...NARROWING, "language"].flatMap((name) =>
            parameters[name] ? [[name, parameters[name]]] : [],
        ),
    );
}

export async function fetchLines(filter: Parameters, first: number, end: number): Promise<Line[]> {
    const lines: Line[] = [];
    for (let offset = first; offset < end; offset += LARGEST_PAGE) {
        const query = { ...filter, offset, limit: Math.min(LARGEST_PAGE, end - offset) };
        lines.push(...(await request<LinePage>("GET", "/lines", { query })).lines);
    }
    return lines;
}
