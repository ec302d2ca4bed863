// What can be done next in the run: go on, choose, raise an event, or type any command.
import { Clock, SkipForward, Zap } from "lucide-react";
import { Button } from "../../ui/Button";
import { useKeys } from "../../ui/keys";
import { send } from "./run";
import type { State } from "./types";

export function Moves({ state, ahead }: { state: State; ahead: string[] }) {
    const { lines, menus, actions, moves, timer } = state;
    const [planned] = ahead;
    const next = planned ?? (lines.length > 0 ? "next" : undefined);
    const choices = menus.flatMap(({ who, choices: own }) =>
        own.map((choice, index) => {
            const command = `choose ${index + 1}${menus.length > 1 ? ` as ${who}` : ""}`;
            return { ...choice, number: index + 1, command };
        }),
    );
    useKeys({
        ".": next ? () => send(next) : undefined,
        ...Object.fromEntries(choices.map(({ number, command }) => [number, () => send(command)])),
    });
    const talker = (lines[0] ?? menus[0])?.who;
    return (
        <div className="moves">
            {choices.map(({ text, enabled, number, command }) => (
                <Button
                    key={command}
                    className="option"
                    disabled={!enabled}
                    onClick={() => send(command)}
                >
                    <kbd aria-hidden>{number}</kbd> {text}
                </Button>
            ))}
            <div className="row wrap tight">
                {next && (
                    <Button
                        icon={SkipForward}
                        look="primary"
                        title="Full stop"
                        onClick={() => send(next)}
                    >
                        {planned ? `Step: ${planned.slice(0, 28)}` : "Next"}
                    </Button>
                )}
                {planned && <Button onClick={() => send(...ahead)}>All {ahead.length}</Button>}
                {talker && <Button onClick={() => send(`interrupt ${talker}`)}>Interrupt</Button>}
                {timer !== undefined && (
                    <Button
                        icon={Clock}
                        onClick={() => send(`wait ${timer.toFixed(6).replace(/\.?0+$/, "")}s`)}
                    >
                        Wait {Math.round(timer * 10) / 10}s
                    </Button>
                )}
            </div>
            {actions.map(({ who, text }) => (
                <div key={who} className="row tight">
                    <code className="grow clip">
                        {text.replace("@ ", "").replace(" starts", ":")}
                    </code>
                    <Button onClick={() => send(`done ${who}`)}>Done</Button>
                    <Button onClick={() => send(`fail ${who}`)}>Fail</Button>
                </div>
            ))}
            <div className="row wrap tight events">
                {moves.map(({ command, caption }) => (
                    <Button key={command} icon={Zap} title={command} onClick={() => send(command)}>
                        {caption || command.replace("raise ", "")}
                    </Button>
                ))}
            </div>
            <input
                className="input"
                aria-label="Command"
                placeholder="raise, set, get, why, wait, leave…"
                onKeyDown={({ key, currentTarget }) => {
                    if (key === "Enter" && currentTarget.value.trim()) {
                        void send(currentTarget.value);
                        currentTarget.value = "";
                    }
                }}
            />
        </div>
    );
}
