// The totals at the end of each day, as a line for each measure.
import { useState } from "react";
import { useApi } from "../api/queries";
import type { Progress } from "../api/types";
import { day, number } from "../ui/format";
import { done, type Measure, type Unit } from "./measures";

const COLOURS = [1, 0, 2, 3, 4, 5, 6, 7];

const noon = (progress: Progress) => new Date(`${progress.name}T12:00`).getTime();

/** The least round number at or above `most` whose half is whole. */
function ceiling(most: number): number {
    const step = 2 * 10 ** Math.max(0, Math.floor(Math.log10(Math.max(most, 1) / 8)));
    return Math.max(step, Math.ceil(most / step) * step);
}

export function OverTime({
    now,
    measures,
    unit,
}: {
    now: Progress;
    measures: Measure[];
    unit: Unit;
}) {
    const days = useApi<{ days: Progress[] }>("/progress/days").data?.days ?? [];
    const [pointed, setPointed] = useState<Progress>();
    const [first, last] = [days[0], days.at(-1)];
    if (!first || !last || first === last) {
        return (
            <p className="muted">
                The totals are noted each day. From the second day, a chart of them appears here.
            </p>
        );
    }
    const series = [
        {
            title: "Written",
            colour: "var(--text)",
            value: (totals: Progress) => totals.written[unit],
        },
        ...measures.map(({ title, parts }, index) => ({
            title,
            colour: `var(--speaker-${COLOURS[index % COLOURS.length]})`,
            value: (totals: Progress) => done(parts(totals, unit)),
        })),
    ];
    const top = ceiling(Math.max(...days.map((totals) => totals.written[unit])));
    const x = (totals: Progress) =>
        (100 * (noon(totals) - noon(first))) / (noon(last) - noon(first));
    const nearest = (at: number) =>
        days.reduce((best, totals) =>
            Math.abs(x(totals) - at) < Math.abs(x(best) - at) ? totals : best,
        );
    return (
        <section className="card stack" aria-label="Over time">
            <div className="row">
                <h2 className="grow">Over time</h2>
                <span className="muted small">{pointed ? day(noon(pointed)) : "Now"}</span>
            </div>
            <div className="chart muted small">
                <div className="ticks">
                    {[top, top / 2, 0].map((tick) => (
                        <span key={tick}>{number(tick)}</span>
                    ))}
                </div>
                <svg
                    viewBox="0 0 100 100"
                    preserveAspectRatio="none"
                    role="img"
                    aria-label={`From ${number(first.written[unit])} ${unit} written to ${number(last.written[unit])}`}
                    onPointerLeave={() => setPointed(undefined)}
                    onPointerMove={({ clientX, currentTarget }) => {
                        const { left, width } = currentTarget.getBoundingClientRect();
                        setPointed(nearest((100 * (clientX - left)) / width));
                    }}
                >
                    <path
                        className="grid"
                        d={`M0 0H100M0 50H100M0 100H100${pointed ? `M${x(pointed)} 0V100` : ""}`}
                    />
                    {series.map(({ title, colour, value }) => (
                        <polyline
                            key={title}
                            style={{ stroke: colour }}
                            points={days
                                .map(
                                    (totals) => `${x(totals)},${100 - (100 * value(totals)) / top}`,
                                )
                                .join(" ")}
                        />
                    ))}
                </svg>
                <div className="dates">
                    <span>{day(noon(first))}</span>
                    <span>{day(noon(last))}</span>
                </div>
            </div>
            <div className="legend">
                {series.map(({ title, colour, value }) => (
                    <span key={title}>
                        <i style={{ background: colour }} />
                        {title} {number(value(pointed ?? now))}
                    </span>
                ))}
            </div>
        </section>
    );
}
