// The file whose run is being stepped through: which finding it is, and where.
import { X } from "lucide-react";
import { IconButton } from "../../ui/IconButton";
import { keyed } from "../../ui/keyed";
import { Message } from "../../ui/Message";
import { goToLine } from "../jumps";
import { Statement } from "../rows/RowFace";
import { type Opened, openRun, restart } from "./run";
import type { RunToOpen } from "./types";

export function OpenedRun({ opened }: { opened: Opened }) {
    const { name, runs, index } = opened;
    const { code, message, script, file, line = 1, commands } = runs[index] as RunToOpen;
    return (
        <section className="opened" aria-label="Opened run">
            <div className="row tight">
                {runs.length > 1 ? (
                    <select
                        className="input grow"
                        aria-label="Finding"
                        value={index}
                        onChange={({ target }) =>
                            openRun({ ...opened, index: Number(target.value) })
                        }
                    >
                        {keyed(runs).map(([place, run]) => (
                            <option key={place} value={place}>
                                {place + 1} of {runs.length}: {run.code}
                                {run.script && ` · ${run.script}`}
                            </option>
                        ))}
                    </select>
                ) : (
                    <b className="grow clip">{code ?? name}</b>
                )}
                <IconButton icon={X} label={`Close ${name}`} onClick={restart} />
            </div>
            {script && (
                <p>
                    <Statement script={script} />
                </p>
            )}
            {message && (
                <p>
                    <Message text={message} />{" "}
                    {commands.length === 0 && "There is nothing to step through. "}
                    {file && (
                        <button type="button" onClick={() => goToLine(file, line)}>
                            {file}:{line}
                        </button>
                    )}
                </p>
            )}
        </section>
    );
}
