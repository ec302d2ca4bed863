// A canvas of boxes and links that pans and zooms, with a minimap. Only what is in view is drawn.
import "@xyflow/react/base.css";
import "./board.css";
import {
    Background,
    MiniMap,
    Panel,
    ReactFlow,
    type ReactFlowProps,
    SelectionMode,
} from "@xyflow/react";
import { Maximize, Minus, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "../../ui/IconButton";
import { useKeys } from "../../ui/keys";
import type { Frame, Link } from "./geometry";
import { Links } from "./Links";
import { type Focus, LEAST_ZOOM, MINIMAP, useCamera } from "./useCamera";
import { type Contents, useFlowNodes } from "./useFlowNodes";

type Props = Pick<ReactFlowProps, "nodeTypes" | "onNodesChange" | "nodesDraggable"> & {
    frames: Map<string, Frame>;
    links: Link[];
    /** What each box's component is given, by id. A `tone` is its class in the minimap. */
    contents: Contents;
    selected?: Set<string>;
    /** The box to bring into view, each time this is another object. */
    focus?: Focus;
    /** The box to begin at, if not all can be shown. */
    start?: string;
    children?: ReactNode;
};

const toneOf = ({ data }: { data: Record<string, unknown> }) => String(data.tone ?? "");

export function Board({
    frames,
    links,
    contents,
    selected,
    focus,
    start,
    children,
    ...rest
}: Props) {
    const nodes = useFlowNodes(frames, contents, selected);
    const camera = useCamera({ frames, start, focus, selected });
    const { element, uncover, fit, zoomIn, zoomOut } = camera;
    useKeys({ f: fit, "+": zoomIn, "-": zoomOut });

    return (
        <div className="board" ref={element}>
            <ReactFlow
                nodes={nodes}
                onInit={camera.begin}
                onMoveStart={(event) => event && camera.steer()}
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
                <MiniMap
                    pannable
                    zoomable
                    style={MINIMAP}
                    nodeClassName={toneOf}
                    nodeBorderRadius={12}
                    onClick={(_, at) => camera.centre(at)}
                    onPointerDownCapture={() => camera.steer()}
                />
                <Panel position="bottom-left" className="tools">
                    <IconButton icon={Minus} label="Zoom out (−)" onClick={zoomOut} />
                    <IconButton icon={Plus} label="Zoom in (+)" onClick={zoomIn} />
                    <IconButton icon={Maximize} label="Show all (F)" onClick={fit} />
                </Panel>
                {children}
            </ReactFlow>
        </div>
    );
}
