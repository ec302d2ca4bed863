// The file whose run is being stepped through: which finding it is, and where.
import { X } from "lucide-react";
import { sentence } from "../../api/client";
import { IconButton } from "../../ui/IconButton";
import { keyed } from "../../ui/keyed";
import { goToLine } from "../jumps";
import { type Opened, openRun, restart } from "./run";
import type { RunToOpen } from "./types";

export function OpenedRun({ opened }: { opened: Opened }) {
    const { name, runs, index } = opened;
    const { code, message, file, line = 1, commands } = runs[index] as RunToOpen;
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
                            </option>
                        ))}
                    </select>
                ) : (
                    <b className="grow clip">{code ?? name}</b>
                )}
                <IconButton icon={X} label={`Close ${name}`} onClick={restart} />
            </div>
            {message && (
                <p>
                    {sentence(message)}{" "}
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
