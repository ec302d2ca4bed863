// One box on a conversation's canvas.
import { type Node, type NodeProps, useViewport } from "@xyflow/react";
import { ArrowUpRight, ChevronDown, ChevronRight, Flag, Link2, Zap } from "lucide-react";
import { createContext, memo, use, useLayoutEffect, useRef } from "react";
import { Link } from "wouter";
import { boxAddress } from "../addresses";
import { Marks } from "../Marks";
import { lightOf, lights } from "../play/lights";
import { Standing } from "../play/Standing";
import { BoxBody, useEditable } from "../rows/BoxBody";
import { changeRow, drafts } from "../rows/drafts";
import { linking } from "../rows/LinkDialog";
import { BelowHeading, Port, RowLine } from "../rows/Rows";
import { flatten, tallyOf, toneOf, withoutId } from "../story";
import type { Box, CanvasBox } from "../types";
import { BoxName } from "./BoxName";
import { BOX_WIDTH, type Measure } from "./shapes";
import { renaming } from "./useCommands";

// Further out, rows could not be read, so a box shows only its name.
const LEAST_DETAILED_ZOOM = 0.35;

export const CanvasActions = createContext({
    measure: (_id: string, _measure: Measure) => {},
    fold: (_id: string) => {},
    heightOf: (_id: string): number => 0,
});

type Content = { box: CanvasBox; collapsed: boolean };

export function BoxNode({ data: { box, collapsed } }: NodeProps<Node<Content>>) {
    const isFar = useViewport().zoom < LEAST_DETAILED_ZOOM;
    const { heightOf } = use(CanvasActions);
    const isRenamed = renaming.use() === box.id;
    const isTypedIn = drafts.use().some((draft) => "row" in box && draft.box === box.row.key);
    if (!("row" in box)) {
        return (
            <div className="box elsewhere">
                <ArrowUpRight />
                <Link className="clip" href={boxAddress(box.elsewhere)}>
                    {box.elsewhere}
                </Link>
            </div>
        );
    }
    return isFar && !isRenamed && !isTypedIn ? (
        <Far box={box} height={heightOf(box.id)} />
    ) : (
        <Detailed box={box} collapsed={collapsed} />
    );
}

function useIsLit({ file, row }: Box): boolean {
    const lit = lights.use();
    return lit.size > 0 && flatten(row).some((inner) => lightOf(lit, file, inner));
}

function Far({ box, height }: { box: Box; height: number }) {
    return (
        <div
            className={`box far ${toneOf(box.row)} ${useIsLit(box) ? "lit" : ""}`}
            style={{ height }}
        >
            {box.row.name ?? box.row.event ?? "when"}
        </div>
    );
}

function measureOf(element: HTMLElement): Measure {
    const { top, width } = element.getBoundingClientRect();
    const drops: Measure["drops"] = {};
    for (const port of element.querySelectorAll<HTMLElement>(".port.linked")) {
        const { y, height } = port.getBoundingClientRect();
        drops[port.dataset.port ?? ""] = Math.round(((y + height / 2 - top) * BOX_WIDTH) / width);
    }
    return { height: element.offsetHeight, drops };
}

const Detailed = memo(function Detailed({ box, collapsed }: { box: Box; collapsed: boolean }) {
    const { id, row, file } = box;
    const { measure, fold } = use(CanvasActions);
    const editable = useEditable(box);
    const element = useRef<HTMLElement>(null);
    useLayoutEffect(() => {
        const drawn = element.current as HTMLElement;
        const observer = new ResizeObserver(() => measure(id, measureOf(drawn)));
        observer.observe(drawn);
        return () => observer.disconnect();
    }, [id, row, measure]);
    const isLit = useIsLit(box);
    const actors = lightOf(lights.use(), file, row)?.actors ?? [];
    const isHeadingOpen = drafts.use().some(({ key, place }) => key === row.key && !place);
    const options = /\[(.*)\]$/.exec(withoutId(row.script))?.[1];
    const openHeading = () => changeRow(box, row);
    const isNamed = row.name !== undefined && !isHeadingOpen;
    return (
        <article
            ref={element}
            className={`box ${toneOf(row)} ${isLit ? "lit" : ""}`}
            data-kind={row.kind}
            data-locked={box.locked}
            aria-label={row.name ?? row.script}
        >
            <header>
                {row.kind === "conversation" && <Flag aria-label="The start" />}
                {row.name === undefined && <Zap aria-label="A rule that leads here" />}
                {isNamed ? (
                    <BoxName box={box} editable={editable} />
                ) : (
                    <div className="grow">
                        <RowLine box={box} row={row} editable={editable} />
                    </div>
                )}
                {isNamed && actors.length > 0 && <Standing actors={actors} />}
                {isNamed && row.kind === "conversation" && editable && !options && (
                    <button type="button" className="add-options nodrag" onClick={openHeading}>
                        Options
                    </button>
                )}
                <Marks {...tallyOf(row)} />
                <button
                    type="button"
                    className="twist nodrag"
                    aria-label={collapsed ? "Expand" : "Collapse"}
                    onClick={() => fold(id)}
                >
                    {collapsed ? <ChevronRight /> : <ChevronDown />}
                </button>
            </header>
            {!collapsed && isNamed && options && (
                <p className="options">
                    <button
                        type="button"
                        className="chip nodrag"
                        disabled={!editable}
                        onClick={openHeading}
                    >
                        {options}
                    </button>
                </p>
            )}
            {!collapsed && <BelowHeading box={box} editable={editable} />}
            {!collapsed && (
                <BoxBody box={box}>
                    <button
                        type="button"
                        aria-label="Link the end to…"
                        title="Link the end to…"
                        onClick={() => linking.set({ file, key: row.key, box: row.key })}
                    >
                        <Link2 />
                    </button>
                    {row.rows?.at(-1)?.kind !== "goto" && <Port box={box} row={row} editable />}
                </BoxBody>
            )}
        </article>
    );
});
