// All conversations, and the events that join them.
import { type Node, type NodeProps, ReactFlowProvider } from "@xyflow/react";
import { Eye, Goal, ListChecks, MessagesSquare, Workflow, Zap } from "lucide-react";
import { useEffect, useMemo, useState } from "react";
import { Link as Anchor } from "wouter";
import { useApi } from "../../api/queries";
import { Empty } from "../../ui/Empty";
import { addressOf } from "../addresses";
import { Board } from "../board/Board";
import { draft } from "../board/drafter";
import { type Frame, settle } from "../board/geometry";
import { Marks } from "../Marks";
import { lights } from "../play/lights";
import { toneOf, useTree } from "../story";
import type { Tally } from "../types";

type Place = Tally & { id: string; kind: string; name: string; nodes?: number; file?: string };
type Reply = { places: Place[]; links: { from: string; to: string }[] };

const nodeTypes = { box: PlaceNode };

function PlaceNode({ data: place }: NodeProps<Node<Place>>) {
    const { kind, name, nodes, file } = place;
    const Icon =
        { conversation: MessagesSquare, event: Zap, when: Eye, task: ListChecks }[kind] ?? Goal;
    return (
        <Anchor
            className={`box place ${toneOf(place)} ${lights.use().has(place.id) ? "lit" : ""}`}
            data-kind={kind}
            href={addressOf({ within: kind, name }) ?? ""}
            title={name}
        >
            <span className="row tight">
                <Icon />
                <span className="grow clip">{name}</span>
                <Marks errors={place.errors} warnings={place.warnings} />
            </span>
            {file && (
                <span className="muted small clip">
                    {nodes} {nodes === 1 ? "box" : "boxes"} · {file}
                </span>
            )}
        </Anchor>
    );
}

export function Overview() {
    const { data } = useApi<Reply>("/graph/overview");
    const [frames, setFrames] = useState<Map<string, Frame>>();
    const links = useMemo(
        () => (data?.links ?? []).map((link, index) => ({ ...link, id: `${index}`, drop: 18 })),
        [data],
    );
    const { events } = useTree();
    const contents = useMemo(() => {
        const tallies = new Map(events.map((event) => [`event:${event.name}`, event]));
        return new Map(
            data?.places.map((place) => {
                const { errors, warnings } = tallies.get(place.id) ?? place;
                return [
                    place.id,
                    { ...place, errors, warnings, tone: toneOf({ errors, warnings }) },
                ];
            }),
        );
    }, [data, events]);
    useEffect(() => {
        const loose = (data?.places ?? []).map(({ id, name, file }) => {
            return { id, x: 0, y: 0, width: name.length > 20 ? 280 : 200, height: file ? 56 : 36 };
        });
        if (loose.length > 0) {
            void draft("arrange", loose, links).then((spots) =>
                setFrames(settle(loose.map((frame) => ({ ...frame, ...spots.get(frame.id) })))),
            );
        }
    }, [data, links]);
    return (
        <div className="view">
            {data?.places.length === 0 ? (
                <Empty icon={Workflow} title="No conversations yet">
                    <p>A conversation is boxes of lines, joined by the player's choices.</p>
                </Empty>
            ) : (
                frames && (
                    <ReactFlowProvider>
                        <Board
                            {...{ frames, links, contents, nodeTypes }}
                            start={data?.places[0]?.id}
                            nodesDraggable={false}
                        />
                    </ReactFlowProvider>
                )
            )}
        </div>
    );
}
