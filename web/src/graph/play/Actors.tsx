// What each character is in the middle of, outermost first.
import { Button } from "../../ui/Button";
import { Speaker } from "../../ui/Speaker";
import { send } from "./run";
import type { Actor } from "./types";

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
                        <Button
                            look="quiet"
                            onClick={() => send(`${present ? "leave" : "arrive"} ${name}`)}
                        >
                            {present ? "Leave" : "Arrive"}
                        </Button>
                    </div>
                    {stack.map((level, depth) => (
                        <p
                            key={level.kind + level.name + level.at}
                            style={{ paddingLeft: depth * 10 }}
                        >
                            <span className="muted">{level.kind}</span>{" "}
                            {level.kind === "rule" || level.text.startsWith(level.name)
                                ? level.text
                                : [level.name, level.text].filter(Boolean).join(" · ")}
                            {level.suspended && <span className="badge warn">suspended</span>}
                        </p>
                    ))}
                </div>
            ))}
        </div>
    );
}
