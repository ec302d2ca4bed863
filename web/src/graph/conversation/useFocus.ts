// The box to bring into view: the one that the address names, the text is at, or is playing.
import { useEffect, useEffectEvent, useState } from "react";
import type { Focus } from "../board/useCamera";
import { playing } from "../play/run";
import { cursor, flatten, isTyping } from "../story";
import type { Box, Conversation, Row } from "../types";

export function useFocus({ name, file, boxes }: Conversation, node?: string) {
    const [focus, setFocus] = useState<Focus | undefined>(
        node ? { id: `${name}.${node}` } : undefined,
    );
    const own = boxes.filter((box): box is Box => "row" in box);
    const find = useEffectEvent((test: (row: Row, box: Box) => boolean, plays = false) => {
        for (const box of own.toReversed()) {
            const row = flatten(box.row).find((inner) => test(inner, box));
            if (row) {
                setFocus({ id: box.id, row: row.key, plays });
                return;
            }
        }
    });

    // The text goes to the box that the address names, unless it is what led here.
    useEffect(() => {
        const named = own.find(({ id }) => id === `${name}.${node}`);
        const { row } = named ?? (own[0] as Box);
        const at = cursor.get();
        const isInside = flatten(row).some(({ line }) => line === at?.line);
        const hasLed = at?.by === "text" ? !named : at?.by === "link" && isInside;
        if (named) {
            setFocus({ id: named.id });
        }
        if (!hasLed || at?.file !== file) {
            cursor.set({ file, line: row.line, by: "graph" });
        }
    }, [name, node, file]);

    const at = cursor.use();
    useEffect(() => {
        if (at && at.by !== "graph" && at === cursor.get()) {
            find((row, box) => box.file === at.file && row.line === at.line);
        }
    }, [at]);

    const id = playing.use()?.id;
    useEffect(() => {
        if (id && !isTyping()) {
            find((row) => row.id === id, true);
        }
    }, [id]);
    return [focus, setFocus] as const;
}
