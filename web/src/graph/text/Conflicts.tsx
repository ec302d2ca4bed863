// The lines that a teammate changed while they were being typed: mine beside theirs.
import "./text.css";
import { Button } from "../../ui/Button";
import type { Conflict, Keep } from "../types";

type Props = {
    conflicts: Conflict[];
    onChoose(id: string, whose: Keep): void;
    onShow(line: number): void;
};

/** Without the margin that both sides have. */
function sidesOf({ mine, theirs }: Conflict) {
    const margins = (mine + theirs).match(/^[ \t]*(?=\S)/gm) ?? [""];
    const margin = new RegExp(`^[ \t]{${Math.min(...margins.map(({ length }) => length))}}`, "gm");
    return [
        ["mine", "Mine", mine.replace(margin, "")],
        ["theirs", "Theirs", theirs.replace(margin, "")],
    ] as const;
}

export function Conflicts({ conflicts, onChoose, onShow }: Props) {
    const places = conflicts.length === 1 ? "one place" : `${conflicts.length} places`;
    return (
        <section className="conflicts" aria-label="Conflicts">
            <p role="alert">
                <b>Someone else changed the same lines, in {places}.</b> All other changes, yours
                and theirs, will be kept.
            </p>
            {conflicts.map((conflict) => (
                <fieldset key={conflict.id} aria-label={`Line ${conflict.line}`}>
                    <div className="row">
                        <Button look="quiet" onClick={() => onShow(conflict.line)}>
                            Line {conflict.line}
                        </Button>
                        <span className="grow" />
                        {conflict.mine && conflict.theirs && (
                            <Button look="quiet" onClick={() => onChoose(conflict.id, "both")}>
                                Keep both
                            </Button>
                        )}
                    </div>
                    {sidesOf(conflict).map(([whose, title, text]) => (
                        <div key={whose} className={`side ${whose}`}>
                            <pre title={title}>{text || <i>Deleted</i>}</pre>
                            <Button onClick={() => onChoose(conflict.id, whose)}>
                                Keep {whose}
                            </Button>
                        </div>
                    ))}
                </fieldset>
            ))}
        </section>
    );
}
