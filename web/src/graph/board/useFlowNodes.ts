// Boxes in the form that React Flow takes.
import type { Node } from "@xyflow/react";
import { useMemo, useRef } from "react";
import type { Frame } from "./geometry";

export type Contents = Map<string, Record<string, unknown>>;

/** A box that has not changed stays the same object, which spares React Flow its work. */
export function useFlowNodes(
    frames: Map<string, Frame>,
    contents: Contents,
    selected?: Set<string>,
) {
    const known = useRef(new Map<string, Node>());
    return useMemo(() => {
        const nodes = new Map<string, Node>();
        for (const [id, data] of contents) {
            const frame = frames.get(id);
            if (!frame) {
                continue;
            }
            const { x, y, width, height } = frame;
            const chosen = selected?.has(id) ?? false;
            const old = known.current.get(id);
            const isSame =
                old?.data === data &&
                old.selected === chosen &&
                old.position.x === x &&
                old.position.y === y &&
                old.measured?.height === height;
            // With a size and no handles, a box need not be drawn to be placed.
            const sized = { width, measured: { width, height }, handles: [] };
            nodes.set(
                id,
                isSame
                    ? old
                    : { id, data, type: "box", position: { x, y }, selected: chosen, ...sized },
            );
        }
        known.current = nodes;
        return [...nodes.values()];
    }, [frames, contents, selected]);
}
