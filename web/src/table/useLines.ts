// A filtered list of lines, of which only the pages in sight are fetched, with a cursor on one.
// `?line=` names the line that is open beside the list.
import { useQueries } from "@tanstack/react-query";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import { route } from "../api/client";
import { apiQuery, queryClient, useApi } from "../api/queries";
import type { Line, LinePage } from "../api/types";
import { type Parameters, useIsPhone, useParameters } from "../ui/hooks";
import { toastError } from "../ui/toasts";
import { fetchLines, PAGE_SIZE } from "./filter";
import { useTallScroll } from "./useTallScroll";

export type Lines = ReturnType<typeof useLines>;

const pageQuery = (filter: Parameters, page: number) => ({
    ...filter,
    offset: page * PAGE_SIZE,
    limit: PAGE_SIZE,
});

function useRows(filter: Parameters, rowHeight: number, cursorIndex = 0) {
    const head = useApi<LinePage>("/lines", pageQuery(filter, 0), { keep: true });
    const total = head.data?.total;
    const scroll = useTallScroll(total ?? 0, rowHeight);
    // The page after the last one in sight is fetched ahead.
    const firstPage = Math.floor(scroll.first / PAGE_SIZE);
    const endPage = Math.ceil(Math.min(total ?? 0, scroll.end + PAGE_SIZE / 2) / PAGE_SIZE);
    const pages = new Set([Math.floor(cursorIndex / PAGE_SIZE)]);
    for (let page = firstPage; page < endPage; page++) {
        pages.add(page);
    }
    pages.delete(0);
    const others = useQueries({
        queries: [...pages].map((page) => apiQuery<LinePage>("/lines", pageQuery(filter, page))),
    });
    const rows = new Map<number, Line>();
    const indexes = new Map<string, number>();
    for (const { data } of [head, ...others]) {
        data?.lines.forEach((line, index) => {
            // Pages that are read either side of an insertion can overlap for a moment.
            if (!indexes.has(line.id)) {
                rows.set(data.offset + index, line);
                indexes.set(line.id, data.offset + index);
            }
        });
    }
    return { total, error: head.error, isStale: head.isPlaceholderData, scroll, rows, indexes };
}

export function useLines(filter: Parameters, phoneRowHeight = 76) {
    const rowHeight = useIsPhone() ? phoneRowHeight : 54;
    const [{ line: openId }, setParameters] = useParameters();
    const [cursor, setCursor] = useState<{ id: string; index: number }>();
    const { total, error, isStale, scroll, rows, indexes } = useRows(
        filter,
        rowHeight,
        cursor?.index,
    );
    const moves = useRef(0);
    const currentId = openId ?? cursor?.id;
    const listedAt = currentId === undefined ? undefined : indexes.get(currentId);
    const index = listedAt ?? cursor?.index;
    const openQuery = { language: filter.language };
    const opened = useApi<Line>(route`/lines/${openId ?? ""}`, openQuery, { enabled: !!openId });

    const restart = useEffectEvent((_filter: string) => {
        scroll.scrollTo(0);
        setCursor(undefined);
    });
    const filterText = JSON.stringify(filter);
    useEffect(() => restart(filterText), [filterText]);

    function point(line: Line, at: number, open = !!openId) {
        setCursor({ id: line.id, index: at });
        if (open) {
            queryClient.setQueryData([route`/lines/${line.id}`, openQuery], line);
            setParameters({ line: line.id }, !!openId);
        }
    }

    async function moveTo(wanted: number, open?: boolean) {
        const at = Math.max(0, Math.min(wanted, (total ?? 0) - 1));
        const move = ++moves.current;
        const line = rows.get(at) ?? (await fetchLines(filter, at, at + 1).catch(toastError))?.[0];
        if (line && move === moves.current) {
            scroll.reveal(at);
            point(line, at, open);
        }
    }

    // A line opened by a link, or moved by an edit above it, is remembered where it now is.
    if (currentId !== undefined && listedAt !== undefined && listedAt !== cursor?.index) {
        setCursor({ id: currentId, index: listedAt });
    }

    // A line that has left the list, by being translated or recorded, gave its place to the next.
    const hasLeft = listedAt === undefined && index !== undefined;
    return {
        filter,
        total,
        error,
        isStale,
        scroll,
        rows,
        rowHeight,
        currentId,
        index,
        hasLeft,
        point,
        moveTo,
        current: listedAt === undefined ? undefined : rows.get(listedAt),
        openId,
        opened,
        step: (by: number) =>
            moveTo(index === undefined ? 0 : index + by - (hasLeft && by > 0 ? 1 : 0)),
        close: () => setParameters({ line: "" }),
    };
}
