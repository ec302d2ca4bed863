// A canvas of boxes and links that pans and zooms, with a minimap. Only what is in view is drawn.
import "@xyflow/react/base.css";
import "./board.css";
import {
    Background,
    getViewportForBounds,
    MiniMap,
    Panel,
    ReactFlow,
    type ReactFlowProps,
    SelectionMode,
    useReactFlow,
} from "@xyflow/react";
import { Maximize, Minus, Plus } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent, useRef } from "react";
import { IconButton } from "../../ui/IconButton";
import { useKeys } from "../../ui/keys";
import { type Frame, type Link, overlap } from "./geometry";
import { Links } from "./Links";
import { type Contents, useFlowNodes } from "./useFlowNodes";

const LEAST_ZOOM = 0.05;
const LEGIBLE_ZOOM = 0.7;
const MARGIN = 56;
const PEEK = 24;

type Props = Pick<ReactFlowProps, "nodeTypes" | "onNodesChange" | "nodesDraggable"> & {
    frames: Map<string, Frame>;
    links: Link[];
    /** What each box's component is given, by id. */
    contents: Contents;
    selected?: Set<string>;
    /** The box to bring into view, each time this is another object. */
    focus?: { id: string };
    children?: ReactNode;
};

function boundsOf(frames: Frame[]) {
    const x = Math.min(...frames.map((frame) => frame.x));
    const y = Math.min(...frames.map((frame) => frame.y));
    const right = Math.max(...frames.map((frame) => frame.x + frame.width));
    const bottom = Math.max(...frames.map((frame) => frame.y + frame.height));
    return { x, y, width: right - x, height: bottom - y };
}

export function Board({ frames, links, contents, selected, focus, children, ...rest }: Props) {
    const flow = useReactFlow();
    const element = useRef<HTMLDivElement>(null);
    const nodes = useFlowNodes(frames, contents, selected);

    const size = () => element.current?.getBoundingClientRect() ?? { width: 0, height: 0 };
    function whole() {
        const bounds = boundsOf([...frames.values()]);
        return getViewportForBounds(bounds, size().width, size().height, LEAST_ZOOM, 1, "40px");
    }
    function lookAt({ x, y, height }: Frame, zoom: number, duration = 0) {
        const top = Math.max(MARGIN, (size().height - height * zoom) / 2);
        void flow.setViewport({ x: MARGIN - x * zoom, y: top - y * zoom, zoom }, { duration });
    }
    // All of it if that can be read, and otherwise its beginning.
    function begin() {
        const first = frames.get(focus?.id ?? "") ?? frames.get([...contents.keys()][0] ?? "");
        if (first && whole().zoom < LEGIBLE_ZOOM) {
            lookAt(first, 0.85);
        } else if (first) {
            void flow.setViewport(whole());
        }
    }
    const reveal = useEffectEvent((id: string) => {
        const frame = frames.get(id);
        const { x, y, zoom } = flow.getViewport();
        const { width, height } = size();
        const view = { x: -x / zoom, y: -y / zoom, width: width / zoom, height: height / zoom };
        if (frame && !overlap({ ...frame, height: 200 }, view, -frame.width / 1.5)) {
            lookAt(frame, Math.max(zoom, LEGIBLE_ZOOM), 200);
        } else {
            uncover(element.current?.querySelector(".playing"));
        }
    });
    useEffect(() => focus && reveal(focus.id), [focus]);
    /** Pans just far enough to show all of a part of a box. */
    function uncover(part: Element | null | undefined) {
        const view = element.current?.getBoundingClientRect();
        if (part && view) {
            const { left, right, top, bottom } = part.getBoundingClientRect();
            const { x, y, zoom } = flow.getViewport();
            const shift = (before: number, after: number) =>
                Math.max(before + PEEK, Math.min(0, after - PEEK));
            const across = shift(view.left - left, view.right - right);
            const down = shift(view.top - top + MARGIN, view.bottom - bottom - MARGIN);
            void flow.setViewport({ x: x + across, y: y + down, zoom });
        }
    }
    const fit = () => flow.setViewport(whole(), { duration: 200 });
    useKeys({ f: fit, "+": () => flow.zoomIn(), "-": () => flow.zoomOut() });

    return (
        <div className="board" ref={element}>
            <ReactFlow
                nodes={nodes}
                onInit={begin}
                minZoom={LEAST_ZOOM}
                maxZoom={1.6}
                onlyRenderVisibleElements
                selectionMode={SelectionMode.Partial}
                multiSelectionKeyCode={["Control", "Meta", "Shift"]}
                deleteKeyCode={null}
                zoomOnDoubleClick={false}
                autoPanOnNodeFocus={false}
                nodeDragThreshold={3}
                attributionPosition="bottom-center"
                onFocus={({ target }) => {
                    // A field must not move away from under the pointer that is entering it.
                    const form = target.closest(".draft, header");
                    if (target.matches(":is(input, textarea):not(:active)")) {
                        requestAnimationFrame(() => uncover(form));
                    }
                }}
                {...rest}
            >
                <Background gap={24} />
                <Links frames={frames} links={links} selected={selected} />
                <MiniMap pannable zoomable style={{ width: 150, height: 96 }} />
                <Panel position="bottom-left" className="tools">
                    <IconButton icon={Minus} label="Zoom out (−)" onClick={() => flow.zoomOut()} />
                    <IconButton icon={Plus} label="Zoom in (+)" onClick={() => flow.zoomIn()} />
                    <IconButton icon={Maximize} label="Show all (F)" onClick={fit} />
                </Panel>
                {children}
            </ReactFlow>
        </div>
    );
}
