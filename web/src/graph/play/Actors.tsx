// What each character is in the middle of, outermost first.
import { Button } from "../../ui/Button";
import { Speaker } from "../../ui/Speaker";
import { goToLine } from "../jumps";
import { send } from "./run";
import type { Actor } from "./types";
import { roundTimes } from "./words";

export function Actors({ actors }: { actors: Actor[] }) {
    return (
        <div className="actors divided">
            {actors.map(({ name, present, talking, stack }) => (
                <div key={name}>
                    <div className="row tight">
                        <Speaker speaker={name} />
                        <span className="grow muted">
                            {present ? stack.length === 0 && "idle" : "absent"}
                        </span>
                        {talking && (
                            <Button look="quiet" onClick={() => send(`interrupt ${name}`)}>
                                Interrupt
                            </Button>
                        )}
                        {name !== "Narrator" && (
                            <Button
                                look="quiet"
                                onClick={() => send(`${present ? "leave" : "arrive"} ${name}`)}
                            >
                                {present ? "Leave" : "Arrive"}
                            </Button>
                        )}
                    </div>
                    {stack.map((level, depth) => (
                        <button
                            type="button"
                            className="level"
                            key={level.kind + level.name + level.at}
                            style={{ marginLeft: depth * 8 }}
                            onClick={() => goToLine(level.file, level.line)}
                        >
                            <span className="muted">{level.kind}</span>{" "}
                            {level.kind !== "rule" && <b>{level.name}</b>}
                            {level.suspended && <span className="badge warn">suspended</span>}
                            <span className="muted detail">
                                {level.text !== `${level.name}()` && roundTimes(level.text)}
                            </span>
                        </button>
                    ))}
                </div>
            ))}
        </div>
    );
}
