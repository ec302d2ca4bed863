// The box to bring into view: the one that the address names, the text is at, or is playing.
import { useEffect, useEffectEvent, useState } from "react";
import { playing } from "../play/run";
import { cursor, flatten } from "../story";
import type { Box, Conversation } from "../types";

export function useFocus({ name, file, boxes }: Conversation, node?: string) {
    const [focus, setFocus] = useState(node ? { id: `${name}.${node}` } : undefined);
    const find = useEffectEvent((test: (box: Box) => boolean) => {
        const found = boxes.findLast((box) => "row" in box && test(box));
        if (found) {
            setFocus({ id: found.id });
        }
        return found as Box | undefined;
    });

    useEffect(() => {
        const box = node ? find(({ id }) => id === `${name}.${node}`) : undefined;
        const first = box ?? (boxes[0] as Box);
        if (cursor.get()?.by !== "text" || cursor.get()?.file !== file || box) {
            cursor.set({ file, line: first.row.line, by: "graph" });
        }
    }, [name, node, file]);

    const at = cursor.use();
    useEffect(() => {
        if (at?.by === "text") {
            find((box) => box.file === at.file && flatten(box.row).some((r) => r.line === at.line));
        }
    }, [at]);

    const id = playing.use()?.id;
    useEffect(() => {
        if (id) {
            find((box) => flatten(box.row).some((row) => row.id === id));
        }
    }, [id]);
    return [focus, setFocus] as const;
}
