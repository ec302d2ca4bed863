// Progress for each speaker, or each section.
import { useState } from "react";
import { Link } from "wouter";
import { withQuery } from "../api/client";
import type { Progress } from "../api/types";
import { Button } from "../ui/Button";
import { number, percent } from "../ui/format";
import { Bar } from "./Bar";
import { done, type Measure, sum, type Unit } from "./measures";

const FIRST_ROWS = 15;
const MORE_ROWS = 200;

type Props = { by: "speaker" | "section"; rows: Progress[]; measures: Measure[]; unit: Unit };

export function Breakdown({ by, rows, measures, unit }: Props) {
    const [shown, setShown] = useState(FIRST_ROWS);
    const named = rows.filter(({ name }) => name);
    return (
        <section className="card stack" aria-label={`By ${by}`}>
            <h2>By {by}</h2>
            <div className="breakdown">
                <table>
                    <thead>
                        <tr>
                            <th scope="col">Name</th>
                            <th scope="col">Written</th>
                            {measures.map(({ title }) => (
                                <th key={title} scope="col">
                                    {title}
                                </th>
                            ))}
                        </tr>
                    </thead>
                    <tbody>
                        {named.slice(0, shown).map((row) => (
                            <tr key={row.name}>
                                <th scope="row" className="clip" title={row.name}>
                                    {row.name}
                                </th>
                                <td>
                                    <Link href={withQuery("/lines", { [by]: row.name })}>
                                        {number(row.written[unit])}
                                    </Link>
                                </td>
                                {measures.map(({ title, page, parts: partsOf }) => {
                                    const parts = partsOf(row, unit);
                                    const summary = parts
                                        .map(({ amount, label }) => `${number(amount)} ${label}`)
                                        .join(", ");
                                    return (
                                        <td key={title}>
                                            {sum(parts) > 0 && (
                                                <Link
                                                    title={summary}
                                                    href={withQuery(page, {
                                                        ...parts[0]?.filter,
                                                        [by]: row.name,
                                                    })}
                                                >
                                                    <span className="share">
                                                        {percent(done(parts), sum(parts))}
                                                    </span>
                                                    <Bar parts={parts} />
                                                </Link>
                                            )}
                                        </td>
                                    );
                                })}
                            </tr>
                        ))}
                    </tbody>
                </table>
            </div>
            {named.length > shown && (
                <Button look="quiet" onClick={() => setShown(shown + MORE_ROWS)}>
                    Show more of the {number(named.length)}
                </Button>
            )}
        </section>
    );
}
