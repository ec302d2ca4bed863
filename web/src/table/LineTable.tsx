// The table that Lines, Voice and Translation each fill with their own columns.
import "./table.css";
import { CircleAlert, SearchX } from "lucide-react";
import type { MouseEvent, ReactNode } from "react";
import { sentence } from "../api/client";
import type { Line } from "../api/types";
import { Button } from "../ui/Button";
import { Empty } from "../ui/Empty";
import { useParameters } from "../ui/hooks";
import { useKeys } from "../ui/keys";
import { play } from "../voice/player";
import { NARROWING, NO_FILTER } from "./filter";
import type { Lines } from "./useLines";

export type Column = { name: string; title: ReactNode; cell(line: Line, index: number): ReactNode };

type Props = { lines: Lines; className: string; columns: Column[]; empty?: ReactNode };

function useTableKeys(lines: Lines): void {
    const step = (by: number) => () => lines.step(by);
    const audio = lines.current?.voices.find((voice) => voice.audio)?.audio;
    useKeys({
        j: step(1),
        ArrowDown: step(1),
        k: step(-1),
        ArrowUp: step(-1),
        PageDown: step(lines.scroll.rows - 2),
        PageUp: step(2 - lines.scroll.rows),
        Home: () => lines.moveTo(0),
        End: () => lines.moveTo(Infinity),
        o: () => (lines.openId ? lines.close() : lines.moveTo(lines.index ?? 0, true)),
        " ": audio ? () => play(audio) : undefined,
    });
}

function Row({ lines, columns, index }: Pick<Props, "lines" | "columns"> & { index: number }) {
    const line = lines.rows.get(index);
    const style = { height: lines.rowHeight };
    if (!line) {
        return (
            <tr className="loading" style={style} aria-rowindex={index + 2}>
                <td>
                    <span className="unseen">Loading</span>
                </td>
            </tr>
        );
    }
    const click = ({ target }: MouseEvent) => {
        const onControl = (target as Element).closest("button, a, label, .editor");
        lines.point(line, index, onControl ? undefined : true);
    };
    return (
        <tr
            style={style}
            aria-rowindex={index + 2}
            aria-current={line.id === lines.currentId}
            data-id={line.id}
            onClick={click}
        >
            {columns.map(({ name, cell }) => (
                <td key={name} className={`at-${name}`}>
                    {cell(line, index)}
                </td>
            ))}
        </tr>
    );
}

export function LineTable({ lines, className, columns, empty }: Props) {
    const { scroll, total, rows, error } = lines;
    const [parameters, setParameters] = useParameters();
    useTableKeys(lines);
    const clear = NARROWING.some((name) => parameters[name]) && (
        <Button onClick={() => setParameters(NO_FILTER)}>Clear the filters</Button>
    );
    if (error && total === undefined) {
        return (
            <Empty icon={CircleAlert} title={sentence(error)}>
                {clear}
            </Empty>
        );
    }
    if (total === 0) {
        return (
            (!clear && empty) || (
                <Empty icon={SearchX} title="No lines match">
                    {clear}
                </Empty>
            )
        );
    }
    const indexes = Array.from({ length: scroll.end - scroll.first }, (_, at) => scroll.first + at);
    return (
        <section
            ref={scroll.ref}
            className={`line-table ${className}`}
            aria-label="Lines"
            // biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must be within a keyboard's reach
            tabIndex={0}
        >
            <table aria-rowcount={(total ?? 0) + 1}>
                <thead>
                    <tr aria-rowindex={1}>
                        {columns.map(({ name, title }) => (
                            <th key={name} className={`at-${name}`}>
                                {title}
                            </th>
                        ))}
                    </tr>
                </thead>
                <tbody style={{ height: scroll.height, paddingTop: Math.max(0, scroll.top) }}>
                    {indexes.map((index) => (
                        <Row
                            key={rows.get(index)?.id ?? index}
                            lines={lines}
                            columns={columns}
                            index={index}
                        />
                    ))}
                </tbody>
            </table>
            <p className="unseen" aria-live="polite">
                {lines.current && `${lines.current.speaker}: ${lines.current.text}`}
            </p>
        </section>
    );
}
