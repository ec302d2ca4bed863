// Each character's goals, with their stories and reactions inside; then the tasks and actions.
import { Goal } from "lucide-react";
import { useApi } from "../../api/queries";
import { Empty } from "../../ui/Empty";
import { Speaker } from "../../ui/Speaker";
import { useRowInSight } from "../jumps";
import { Card } from "../rows/Card";
import { LinkDialog } from "../rows/LinkDialog";
import type { Box } from "../types";

type Reply = Record<"goals" | "tasks" | "actions", Box[]>;

const cards = (boxes: Box[]) => boxes.map((box) => <Card key={box.file + box.id} box={box} />);

export function BehaviourView() {
    const { data } = useApi<Reply>("/graph/behaviour");
    const { goals = [], tasks = [], actions = [] } = data ?? {};
    const view = useRowInSight(data);
    const owners = [...new Set(goals.map(({ owner }) => owner ?? ""))];
    return (
        <div className="view paper behaviour" ref={view}>
            {data && goals.length + tasks.length + actions.length === 0 && (
                <Empty icon={Goal} title="Nobody has a goal yet">
                    <p>A goal gives a character stories to act out, and reactions to the world.</p>
                </Empty>
            )}
            {owners.map((owner) => (
                <section key={owner}>
                    <h2>
                        <Speaker speaker={owner} />
                    </h2>
                    {cards(goals.filter((goal) => goal.owner === owner))}
                </section>
            ))}
            {Object.entries({ Tasks: tasks, Actions: actions }).map(
                ([title, boxes]) =>
                    boxes.length > 0 && (
                        <section key={title}>
                            <h2>{title}</h2>
                            <div className="masonry">{cards(boxes)}</div>
                        </section>
                    ),
            )}
            <LinkDialog />
        </div>
    );
}
