// How lines like this one were translated.
import { route } from "../api/client";
import { useApi } from "../api/queries";
import type { Line, Suggestion } from "../api/types";
import { percent } from "../ui/format";

export function Suggestions({
    line,
    language,
    onPick,
}: {
    line: Line;
    language: string;
    onPick(text: string): void;
}) {
    const { data } = useApi<{ suggestions: Suggestion[] }>(
        route`/lines/${line.id}/translations/${language}/suggestions`,
    );
    return (
        !!data?.suggestions.length && (
            <section aria-label="Suggestions">
                <h3 className="caption">Suggestions</h3>
                {data.suggestions.map(({ id, source, text, likeness }) => (
                    <button
                        key={id}
                        type="button"
                        className="menu-item suggestion"
                        onClick={() => onPick(text)}
                    >
                        <span className="grow prose">
                            <span dir="auto">{text}</span>
                            <span className="muted small" dir="auto">
                                {source}
                            </span>
                        </span>
                        <span className="badge">{percent(likeness, 1)}</span>
                    </button>
                ))}
            </section>
        )
    );
}
