// A line as an actor or a translator meets it: the cue before it, the words, and how to say them.
import type { Line } from "../api/types";
import { Speaker } from "../ui/Speaker";

export function Reading({ line, words = line.text }: { line: Line; words?: string }) {
    return (
        <div className="reading">
            {line.cue && (
                <p className="cue muted prose">
                    <Speaker {...line.cue} /> <bdi>{line.cue.text}</bdi>
                </p>
            )}
            {line.direction && <p className="direction">({line.direction})</p>}
            <p className="words prose" dir="auto">
                {words}
            </p>
            {line.notes && (
                <p className="notice muted prose" dir="auto">
                    {line.notes}
                </p>
            )}
        </div>
    );
}
