// A conversation's boxes on a board, with the tools that change them.
import { Panel, type ReactFlowProps } from "@xyflow/react";
import { ChevronsDownUp, Network, SquarePlus, Trash2 } from "lucide-react";
import { type PointerEvent, useCallback, useEffect, useMemo, useRef, useState } from "react";
import { useCan } from "../../shell/studio";
import { Button } from "../../ui/Button";
import { IconButton } from "../../ui/IconButton";
import { toast } from "../../ui/toasts";
import { Board } from "../board/Board";
import { editOrSay } from "../edits";
import { useEditable } from "../rows/BoxBody";
import { linking } from "../rows/LinkDialog";
import { StartLink } from "../rows/Rows";
import { toneOf } from "../story";
import type { Box, Conversation, Row } from "../types";
import { BoxNode, CanvasActions } from "./BoxNode";
import type { Spots } from "./shapes";
import { useArrangement } from "./useArrangement";
import { useCommands } from "./useCommands";
import { useFocus } from "./useFocus";
import { useTether } from "./useTether";

const nodeTypes = { box: BoxNode };

export function Canvas({ conversation, node }: { conversation: Conversation; node?: string }) {
    const { name, boxes } = conversation;
    const editable = useEditable(conversation);
    const arrangement = useArrangement(conversation, useCan().write);
    const { frames, spots, measure } = arrangement;
    const [selected, setSelected] = useState(new Set<string>());
    const [focus, setFocus] = useFocus(conversation, node);
    const select = (ids: string[]) => {
        setSelected(new Set(ids));
        setFocus(ids.length === 1 ? { id: ids[0] as string } : undefined);
    };
    useEffect(() => {
        if (focus && !focus.plays) {
            setSelected(new Set([focus.id]));
        }
    }, [focus]);
    const commands = useCommands({ conversation, arrangement, editable, selected, select });
    const tether = useTether();

    // Boxes are given functions that never change, so that moving one does not redraw them all.
    const latest = useRef({ commands, frames, boxes });
    latest.current = { commands, frames, boxes };
    const actions = useMemo(
        () => ({
            measure,
            fold: (id: string) => latest.current.commands.fold([id]),
            heightOf: (id: string) => latest.current.frames.get(id)?.height ?? 0,
        }),
        [measure],
    );
    const startLink = useCallback(
        (press: PointerEvent, { file, row: top }: Box, { key }: Row) =>
            tether.start(press, true, ({ at, box }) => {
                const under = latest.current.boxes.find(({ id }) => id === box);
                if (under && "row" in under && !under.row.name) {
                    toast(
                        "A link leads to a node or a conversation. A rule is started by its event.",
                    );
                } else if (under) {
                    const to = "row" in under ? under.id : under.elsewhere;
                    void editOrSay({ action: "link", file, key, to });
                } else if (at && top.name) {
                    void latest.current.commands.addNode(at, key);
                } else {
                    linking.set({ file, key, box: top.key });
                }
            }),
        [tether.start],
    );
    const contents = useMemo(() => {
        const isRule = (box: (typeof boxes)[0]) => Number("row" in box && !box.row.name);
        return new Map(
            boxes
                .toSorted((a, b) => isRule(b) - isRule(a))
                .map((box) => {
                    const tone = "row" in box ? toneOf(box.row) : "";
                    return [box.id, { box, tone, collapsed: !!spots.get(box.id)?.collapsed }];
                }),
        );
    }, [boxes, spots]);

    const onNodesChange: ReactFlowProps["onNodesChange"] = (changeset) => {
        const moves: Spots = new Map();
        let dragging = false;
        for (const change of boxes.flatMap(({ id }) => changeset.getForNode(id))) {
            if (change.type === "select") {
                setSelected((ids) => {
                    const others = [...ids].filter((id) => id !== change.id);
                    return new Set(change.selected ? [...others, change.id] : others);
                });
            } else if (change.type === "position" && change.position) {
                moves.set(change.id, change.position);
                dragging = !!change.dragging;
            }
        }
        if (moves.size > 0) {
            (dragging ? arrangement.drag : arrangement.place)(moves);
        }
    };

    return (
        <CanvasActions value={actions}>
            <StartLink value={startLink}>
                <Board
                    {...{ frames, contents, selected, focus, nodeTypes, onNodesChange }}
                    links={arrangement.links}
                    start={name}
                >
                    {tether.drawing}
                    <Panel position="top-left" className="tools">
                        {editable && (
                            <Button
                                icon={SquarePlus}
                                look="quiet"
                                title="Click, or drag onto the canvas (N)"
                                onPointerDown={(press) =>
                                    tether.start(press, false, ({ at }) => commands.addNode(at))
                                }
                                onClick={({ detail }) => detail === 0 && commands.addNode()}
                            >
                                Node
                            </Button>
                        )}
                        <IconButton icon={Network} label="Lay out (L)" onClick={arrangement.tidy} />
                        <IconButton
                            icon={ChevronsDownUp}
                            label="Collapse or expand (C)"
                            onClick={() => commands.fold()}
                        />
                        {commands.canRemove && (
                            <IconButton
                                icon={Trash2}
                                label="Delete (Del)"
                                onClick={commands.remove}
                            />
                        )}
                    </Panel>
                </Board>
            </StartLink>
        </CanvasActions>
    );
}
