// The errors and warnings in the story's files.
import { CircleCheck } from "lucide-react";
import { sentence } from "../api/client";
import { useApi } from "../api/queries";
import type { Problem } from "../api/types";
import { Page } from "../shell/Page";
import { useStudio } from "../shell/studio";
import { Empty } from "../ui/Empty";
import { counted, number } from "../ui/format";
import { keyed } from "../ui/keyed";
import { severityTones } from "../ui/Problems";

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
                        {keyed(data?.problems ?? []).map(
                            ([key, { severity, file, line, message, fix, excerpt }]) => (
                                <li key={key} className="stack tight">
                                    <div className="row">
                                        <span className={`badge state ${severityTones[severity]}`}>
                                            {severity}
                                        </span>
                                        <code className="muted clip">
                                            {file}
                                            {line ? `:${line}` : ""}
                                        </code>
                                    </div>
                                    <p className="prose">
                                        {sentence(message)}{" "}
                                        {fix && <span className="muted">{sentence(fix)}</span>}
                                    </p>
                                    {excerpt && (
                                        <pre className="notice prose">{excerpt.trim()}</pre>
                                    )}
                                </li>
                            ),
                        )}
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
