// The links that are near the view, as one drawing.
import { useViewport, ViewportPortal } from "@xyflow/react";
import { memo, useEffect, useState } from "react";
import { draft } from "./drafter";
import type { Route } from "./drafter.worker";
import { type Frame, type Link, overlap, type Point } from "./geometry";
import { endsOf, plainCurve } from "./routes";

const TILE = 800;
const PAUSE_MILLISECONDS = 60;

type Props = { frames: Map<string, Frame>; links: Link[]; selected?: Set<string> };

/** The drawing changes only when the view has moved by a whole tile. */
export function Links(props: Props) {
    const { x, y, zoom } = useViewport();
    const tiles = (length: number) => Math.ceil(length / zoom / TILE) * TILE;
    return (
        <Drawing
            {...props}
            x={-tiles(x) - TILE}
            y={-tiles(y) - TILE}
            width={tiles(window.innerWidth) + 3 * TILE}
            height={tiles(window.innerHeight) + 3 * TILE}
        />
    );
}

const same = (a: Point, b: Point) => a.x === b.x && a.y === b.y;

function spanOf([a, b]: [Point, Point]): Omit<Frame, "id"> {
    const [x, y] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
    return { x, y, width: Math.abs(a.x - b.x), height: Math.abs(a.y - b.y) };
}

const Drawing = memo(function Drawing(props: Props & Omit<Frame, "id">) {
    const { frames, links, selected, x, y, width, height } = props;
    const [routes, setRoutes] = useState(new Map<string, Route>());
    const near = links.flatMap((link) => {
        const [from, to] = [frames.get(link.from), frames.get(link.to)];
        const ends = from && to && endsOf(link, from, to);
        return ends && overlap(spanOf(ends), { x, y, width, height }) ? [{ link, ends }] : [];
    });
    useEffect(() => {
        const wanted = near.map(({ link }) => link);
        const timer = setTimeout(
            () => draft("connect", [...frames.values()], wanted).then(setRoutes),
            PAUSE_MILLISECONDS,
        );
        return () => clearTimeout(timer);
    }, [frames, links, x, y, width, height]);
    return (
        <ViewportPortal>
            <svg className="links" aria-hidden="true">
                {near.map(({ link, ends: [a, b] }) => {
                    const known = routes.get(link.id);
                    const isFresh = known && same(known.ends[0], a) && same(known.ends[1], b);
                    const head = `M${b.x - 6} ${b.y - 4}l6 4l-6 4`;
                    return (
                        <path
                            key={link.id}
                            className={selected?.has(link.from) ? "chosen" : undefined}
                            d={(isFresh ? known.path : plainCurve(a, b)) + head}
                        />
                    );
                })}
            </svg>
        </ViewportPortal>
    );
});
