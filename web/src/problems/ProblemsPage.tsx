// The errors and warnings in the story's files.
import { CircleCheck } from "lucide-react";
import { Link } from "wouter";
import { useApi } from "../api/queries";
import type { Problem } from "../api/types";
import { lineAddress } from "../graph/addresses";
import { Page } from "../shell/Page";
import { useStudio } from "../shell/studio";
import { Empty } from "../ui/Empty";
import { counted, number } from "../ui/format";
import { keyed } from "../ui/keyed";
import { Message } from "../ui/Message";
import { severityTones } from "../ui/Problems";

/** To its own line if that is the story's, and otherwise to the line that it is about. */
function GraphLink({ problem }: { problem: Problem }) {
    const { files } = useStudio().story;
    const { file, line } =
        [problem, { file: problem.related_file, line: problem.related_line }].find((place) =>
            files.some(({ name }) => name === place.file),
        ) ?? {};
    return file && line ? (
        <Link className="button quiet" href={lineAddress(file, line)}>
            Show in the graph
        </Link>
    ) : null;
}

function Entry({ problem }: { problem: Problem }) {
    const { severity, file, line, message, fix, excerpt } = problem;
    return (
        <li className="stack tight">
            <div className="row">
                <span className={`badge state ${severityTones[severity]}`}>{severity}</span>
                <code className="muted grow clip">
                    {file}
                    {line ? `:${line}` : ""}
                </code>
                <GraphLink problem={problem} />
            </div>
            <p className="prose">
                <Message text={message} />{" "}
                {fix && (
                    <span className="muted">
                        <Message text={fix} />
                    </span>
                )}
            </p>
            {excerpt && <pre className="notice prose">{excerpt.trim()}</pre>}
        </li>
    );
}

export function ProblemsPage() {
    const { errors, warnings } = useStudio().story;
    const { data } = useApi<{ total: number; problems: Problem[] }>("/problems", { limit: 500 });
    return (
        <Page
            title="Problems"
            detail={`${counted(errors, "error")}, ${counted(warnings, "warning")}`}
        >
            {data?.total === 0 ? (
                <Empty icon={CircleCheck} title="Every file reads cleanly" />
            ) : (
                // biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must be within a keyboard's reach
                <section className="scroll" aria-label="Problems" tabIndex={0}>
                    <ul className="sheet divided">
                        {keyed(data?.problems ?? []).map(([key, problem]) => (
                            <Entry key={key} problem={problem} />
                        ))}
                        {data && data.total > data.problems.length && (
                            <li className="muted">
                                And {number(data.total - data.problems.length)} more, which wilco
                                check lists.
                            </li>
                        )}
                    </ul>
                </section>
            )}
        </Page>
    );
}
