// What a board has in view: when it opens, when a pane takes its room, and when a box is wanted.
import { getViewportForBounds, useReactFlow, type Viewport } from "@xyflow/react";
import { useEffect, useEffectEvent, useRef } from "react";
import { boundsOf, type Frame, overlap } from "./geometry";

export const LEAST_ZOOM = 0.05;
export const MINIMAP = { width: 150, height: 96 };
const LEGIBLE_ZOOM = 0.7;
const READING_ZOOM = 0.85;
const TOOLS = 56; // Their height, at the top and at the bottom.
const EDGE = 20;
const GLIDE = { duration: 200 };

/** A box, and perhaps the key of a row in it. One that `plays` is not selected. */
export type Focus = { id: string; row?: string; plays?: boolean };

type Sights = { frames: Map<string, Frame>; start?: string; focus?: Focus; selected?: Set<string> };

export function useCamera({ frames, start, focus, selected }: Sights) {
    const flow = useReactFlow();
    const element = useRef<HTMLDivElement>(null);
    // Until someone moves the view, it is fitted again whenever the board changes size.
    const isSteered = useRef(false);
    const size = () => element.current?.getBoundingClientRect() ?? new DOMRect();
    const find = (selector: string) => element.current?.querySelector(selector);
    const hasMinimap = () => !!find(".react-flow__minimap")?.clientWidth;

    function whole(): Viewport {
        const { width, height } = size();
        const all = [...frames.values()];
        const fit = (bottom: number) =>
            getViewportForBounds(boundsOf(all), width, height, LEAST_ZOOM, 1, {
                x: `${EDGE}px`,
                top: `${TOOLS}px`,
                bottom: `${bottom}px`,
            });
        const { x, y, zoom } = fit(TOOLS);
        const corner = {
            x: (width - MINIMAP.width - EDGE - x) / zoom,
            y: (height - MINIMAP.height - EDGE - y) / zoom,
            width: Infinity,
            height: Infinity,
        };
        const isCovered = hasMinimap() && all.some((frame) => overlap(frame, corner));
        return isCovered ? fit(MINIMAP.height + EDGE) : { x, y, zoom };
    }
    /** With what is to its left if there is room, which is where its links come from. */
    function viewOf(frame: Frame, zoom: number): Viewport {
        const { width, height } = size();
        const near = [...frames.values()].filter(
            (other) =>
                other.x < frame.x && (frame.x + frame.width - other.x) * zoom < width - 2 * EDGE,
        );
        const left = near.reduce((least, { x }) => Math.min(least, x), frame.x);
        const spare = Math.max(EDGE, (width - frame.width * zoom) / 2);
        return {
            x: (near.length > 0 ? EDGE : Math.min(spare, TOOLS)) - left * zoom,
            y: Math.max(TOOLS, (height - frame.height * zoom) / 2) - frame.y * zoom,
            zoom,
        };
    }
    /** Pans just far enough to show all of a part of a box, or else its top. */
    function uncover(part: Element | null | undefined) {
        // A field that was saved since it took the keyboard is nowhere.
        if (part?.isConnected) {
            const view = size();
            const { left, right, top, bottom } = part.getBoundingClientRect();
            const { x, y, zoom } = flow.getViewport();
            const shift = (before: number, after: number) => Math.max(before, Math.min(0, after));
            const across = shift(view.left - left + EDGE, view.right - right - EDGE);
            const isOverMinimap =
                hasMinimap() && right + across > view.right - MINIMAP.width - EDGE;
            const below = isOverMinimap ? MINIMAP.height + EDGE : TOOLS;
            const down = shift(view.top - top + TOOLS, view.bottom - bottom - below);
            void flow.setViewport({ x: x + across, y: y + down, zoom });
        }
    }
    function reveal({ id, row }: Focus) {
        const frame = frames.get(id);
        const { x, y, zoom } = flow.getViewport();
        const { width, height } = size();
        const view = { x: -x / zoom, y: -y / zoom, width: width / zoom, height: height / zoom };
        if (frame && (!overlap(frame, view) || (row && zoom < LEGIBLE_ZOOM / 2))) {
            void flow.setViewport(viewOf(frame, Math.max(zoom, LEGIBLE_ZOOM)));
        }
        // A box is drawn only once it is in view.
        const box = `[data-id="${CSS.escape(id)}"]`;
        const show = () =>
            uncover(find(`${box} [data-key="${CSS.escape(row ?? "")}"]`) ?? find(box));
        requestAnimationFrame(() => requestAnimationFrame(show));
    }
    /** All of it if that can be read, and otherwise its beginning. */
    function begin() {
        const first = frames.get(focus?.id ?? "") ?? frames.get(start ?? "");
        if (first) {
            const all = whole();
            void flow.setViewport(all.zoom < LEGIBLE_ZOOM ? viewOf(first, READING_ZOOM) : all);
        }
        if (focus) {
            reveal(focus);
        }
    }
    const onFocus = useEffectEvent(reveal);
    useEffect(() => focus && onFocus(focus), [focus]);

    const onResize = useEffectEvent(() => {
        const [id] = selected ?? [];
        const typing = find(".draft:focus-within, header:has(input:focus)");
        if (typing) {
            uncover(typing);
            return;
        }
        if (!isSteered.current) {
            begin();
        }
        const wanted = focus && (focus.plays || focus.id === id) ? focus : id && { id };
        if (wanted) {
            reveal(wanted);
        }
    });
    useEffect(() => {
        let known = size();
        const observer = new ResizeObserver(() => {
            const now = size();
            if (now.width !== known.width || now.height !== known.height) {
                known = now;
                onResize();
            }
        });
        observer.observe(element.current as Element);
        return () => observer.disconnect();
    }, []);

    function steer(move?: () => unknown) {
        isSteered.current = true;
        move?.();
    }
    return {
        element,
        begin,
        uncover,
        steer,
        fit: () => steer(() => flow.setViewport(whole(), GLIDE)),
        zoomIn: () => steer(flow.zoomIn),
        zoomOut: () => steer(flow.zoomOut),
        centre: ({ x, y }: { x: number; y: number }) =>
            steer(() => flow.setCenter(x, y, { zoom: flow.getZoom(), ...GLIDE })),
    };
}
