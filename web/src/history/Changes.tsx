// A list of changes, newest first, that grows on request.
import "./history.css";
import { useInfiniteQuery } from "@tanstack/react-query";
import { type Query, request, sentence } from "../api/client";
import type { Change, Line } from "../api/types";
import { Button } from "../ui/Button";
import { ChangeEntry } from "./ChangeEntry";

type Page = { changes: Change[]; next?: number };

/** With `line`, the changes are that line's own, and its newest is the current version. */
export function Changes({
    query,
    line,
    empty = "No changes yet.",
}: {
    query: Query;
    line?: Line;
    empty?: string;
}) {
    const { data, error, hasNextPage, fetchNextPage } = useInfiniteQuery({
        queryKey: ["/history", query],
        queryFn: ({ pageParam, signal }) =>
            request<Page>("GET", "/history", {
                query: { ...query, before: pageParam, limit: 50 },
                signal,
            }),
        initialPageParam: undefined as number | undefined,
        getNextPageParam: (page) => page.next,
    });
    if (!data) {
        return error && <p className="notice bad">{sentence(error)}</p>;
    }
    const changes = data.pages.flatMap((page) => page.changes);
    const newest = new Map(
        changes.toReversed().map((change) => [`${change.id} ${change.language}`, change]),
    );
    const isCurrent = (change: Change) =>
        !query.author && newest.get(`${change.id} ${change.language}`) === change;
    return (
        <>
            {changes.length === 0 && <p className="muted">{empty}</p>}
            <ol className="divided">
                {changes.map((change) => (
                    <ChangeEntry
                        key={change.number}
                        change={change}
                        line={line}
                        isCurrent={isCurrent(change)}
                    />
                ))}
            </ol>
            {hasNextPage && <Button onClick={() => fetchNextPage()}>Show older changes</Button>}
        </>
    );
}
