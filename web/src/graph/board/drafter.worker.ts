// Lays out boxes and routes links, away from the page's own thread.
import dagre from "@dagrejs/dagre";
import { arrangeInColumns } from "./columns";
import type { Frame, Link, Point } from "./geometry";
import { endsOf, route } from "./routes";

export type Route = { ends: [Point, Point]; path: string };

// dagre untangles links better than columns do, but takes seconds for hundreds of boxes.
const MOST_UNTANGLED = 150;

function arrange(frames: Frame[], links: Link[]): Map<string, Point> {
    if (frames.length > MOST_UNTANGLED) {
        return arrangeInColumns(frames, links);
    }
    const graph = new dagre.graphlib.Graph();
    graph.setGraph({ rankdir: "LR", nodesep: 36, ranksep: 84, edgesep: 8 });
    for (const { id, width, height } of frames) {
        graph.setNode(id, { width, height });
    }
    for (const { from, to } of links) {
        graph.setEdge(from, to, {});
    }
    dagre.layout(graph);
    return new Map(
        frames.map(({ id, width, height }) => {
            const { x, y } = graph.node(id);
            return [id, { x: Math.round(x - width / 2), y: Math.round(y - height / 2) }];
        }),
    );
}

function connect(frames: Frame[], links: Link[]): Map<string, Route> {
    const byId = new Map(frames.map((frame) => [frame.id, frame]));
    return new Map(
        links.map((link, index) => {
            const ends = endsOf(link, byId.get(link.from) as Frame, byId.get(link.to) as Frame);
            return [link.id, { ends, path: route(...ends, frames, index) }];
        }),
    );
}

const jobs = { arrange, connect };
export type Jobs = typeof jobs;

type Order = { number: number; job: keyof Jobs; frames: Frame[]; links: Link[] };

self.onmessage = ({ data: { number, job, frames, links } }: MessageEvent<Order>) => {
    try {
        self.postMessage({ number, result: jobs[job](frames, links) });
    } catch {
        // With no answer, boxes are placed one by one and links are plain curves.
        self.postMessage({ number, result: new Map() });
    }
};
