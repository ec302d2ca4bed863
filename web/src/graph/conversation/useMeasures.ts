// How tall each box is, and where its links leave it: as drawn, or else as estimated.
import { useCallback, useMemo, useState } from "react";
import type { Conversation } from "../types";
import { estimate, HEADING, listLinks, type Measure } from "./shapes";

export function useMeasures(conversation: Conversation) {
    const { boxes } = conversation;
    const [drawn, setDrawn] = useState(new Map<string, Measure>());
    const estimates = useMemo(() => new Map(boxes.map((box) => [box.id, estimate(box)])), [boxes]);
    const measures = useMemo(() => new Map([...estimates, ...drawn]), [estimates, drawn]);
    const joins = useMemo(() => listLinks(conversation), [conversation]);
    const links = useMemo(
        () =>
            joins.map(({ key, ...join }) => {
                return { ...join, drop: measures.get(join.from)?.drops[key] ?? HEADING / 2 };
            }),
        [joins, measures],
    );
    const measure = useCallback((id: string, next: Measure) => {
        setDrawn((known) =>
            JSON.stringify(known.get(id)) === JSON.stringify(next)
                ? known
                : new Map(known).set(id, next),
        );
    }, []);
    return { measures, joins, links, measure };
}
