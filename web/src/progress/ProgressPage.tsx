// How much is written, wired, recorded and translated. Every figure leads to its lines.
import "./progress.css";
import { Link } from "wouter";
import { withQuery } from "../api/client";
import { useApi } from "../api/queries";
import type { Progress } from "../api/types";
import { Page } from "../shell/Page";
import { useStudio } from "../shell/studio";
import { counted, number, percent } from "../ui/format";
import { useParameters } from "../ui/hooks";
import { Segments } from "../ui/Segments";
import { Bar } from "./Bar";
import { Breakdown } from "./Breakdown";
import { done, type Measure, measuresFor, sum, type Unit } from "./measures";
import { OverTime } from "./OverTime";

const units: [Unit, string][] = [
    ["lines", "Lines"],
    ["words", "Words"],
];

function Tile({ measure, total, unit }: { measure: Measure; total: Progress; unit: Unit }) {
    const parts = measure.parts(total, unit);
    return (
        <section className="card tile" aria-label={measure.title}>
            <h2 className="caption">{measure.title}</h2>
            <Link className="figure" href={withQuery(measure.page, parts[0]?.filter)}>
                {percent(done(parts), sum(parts))}
            </Link>
            <Bar parts={parts} />
            <div className="legend">
                {parts.map(
                    ({ label, tone, amount, filter }) =>
                        amount > 0 && (
                            <Link key={label} href={withQuery(measure.page, filter)}>
                                <i className={`fill-${tone}`} />
                                {number(amount)} {label}
                            </Link>
                        ),
                )}
            </div>
        </section>
    );
}

export function ProgressPage() {
    const [parameters, setParameters] = useParameters();
    const unit = parameters.unit === "words" ? "words" : "lines";
    const measures = measuresFor(useStudio().story.languages);
    const { data } = useApi<{ total: Progress; sections: Progress[]; speakers: Progress[] }>(
        "/progress",
    );
    return (
        <Page
            title="Progress"
            actions={
                <Segments
                    label="Count"
                    options={units}
                    value={unit}
                    onChange={(unit) => setParameters({ unit })}
                />
            }
        >
            {data && (
                <div className="scroll">
                    <div className="sheet stack progress">
                        <div className="tiles">
                            <section className="card tile" aria-label="Written">
                                <h2 className="caption">Written</h2>
                                <Link className="figure" href="/lines">
                                    {number(data.total.written[unit])}
                                </Link>
                                <p className="muted small">
                                    {unit} in {counted(data.sections.length, "section")}
                                </p>
                            </section>
                            {measures.map((measure) => (
                                <Tile
                                    key={measure.title}
                                    measure={measure}
                                    total={data.total}
                                    unit={unit}
                                />
                            ))}
                        </div>
                        <OverTime now={data.total} measures={measures} unit={unit} />
                        <Breakdown
                            by="speaker"
                            rows={data.speakers}
                            measures={measures}
                            unit={unit}
                        />
                        <Breakdown
                            by="section"
                            rows={data.sections}
                            measures={measures}
                            unit={unit}
                        />
                    </div>
                </div>
            )}
        </Page>
    );
}
