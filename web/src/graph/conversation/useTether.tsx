// Something dragged across the canvas: a link from a port, or a new node from the toolbar.
import { useReactFlow, ViewportPortal } from "@xyflow/react";
import { type PointerEvent as Press, useCallback, useState } from "react";
import type { Point } from "../board/geometry";
import { plainCurve } from "../board/routes";
import { BOX_WIDTH } from "./shapes";

const LEAST_DRAG = 6;

/** `box` is the id of the one under the pointer. A mere click has no `at`. */
export type Drop = { at?: Point; box?: string };

export function useTether() {
    const flow = useReactFlow();
    const [line, setLine] = useState<{ from?: Point; to: Point }>();
    const start = useCallback(
        (press: Press, isLink: boolean, onDrop: (drop: Drop) => void) => {
            const pointOf = (event: Press | PointerEvent) =>
                flow.screenToFlowPosition({ x: event.clientX, y: event.clientY });
            const from = isLink ? pointOf(press) : undefined;
            const done = new AbortController();
            const stop = () => {
                done.abort();
                setLine(undefined);
            };
            const drop = (event: PointerEvent) => {
                stop();
                const under = document.elementFromPoint(event.clientX, event.clientY);
                const { x, y } = pointOf(event);
                const way = Math.hypot(
                    event.clientX - press.clientX,
                    event.clientY - press.clientY,
                );
                if (way < LEAST_DRAG) {
                    onDrop({});
                } else if (under?.closest(".board")) {
                    const box = under.closest<HTMLElement>(".react-flow__node")?.dataset.id;
                    onDrop({ at: { x, y: y - 18 }, box });
                }
            };
            press.preventDefault();
            addEventListener("pointermove", (event) => setLine({ from, to: pointOf(event) }), done);
            addEventListener("pointerup", drop, done);
            addEventListener("pointercancel", stop, done);
            addEventListener("keydown", ({ key }) => key === "Escape" && stop(), done);
        },
        [flow],
    );
    const drawing = line && (
        <ViewportPortal>
            <svg className="links tether" aria-hidden="true">
                {line.from ? (
                    <path d={plainCurve(line.from, line.to)} />
                ) : (
                    <rect x={line.to.x} y={line.to.y - 18} width={BOX_WIDTH} height={72} rx={10} />
                )}
            </svg>
        </ViewportPortal>
    );
    return { start, drawing };
}
