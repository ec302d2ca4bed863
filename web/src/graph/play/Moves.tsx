// What can be done next in the run: go on, choose, raise an event, or type any command.
import { Clock, SkipForward, Zap } from "lucide-react";
import { Button } from "../../ui/Button";
import { useKeys } from "../../ui/keys";
import { send, stepOn, stepToEnd } from "./run";
import type { State } from "./types";
import { duration, inWords, waitFor } from "./words";

export function Moves({ state, ahead }: { state: State; ahead: string[] }) {
    const { lines, menus, actions, moves, timer, actors } = state;
    const [planned] = ahead;
    const next = planned ? stepOn : lines.length > 0 ? () => send("next") : undefined;
    const choices = menus.flatMap(({ who, choices: own }) =>
        own.map((choice, index) => {
            const command = `choose ${index + 1}${menus.length > 1 ? ` as ${who}` : ""}`;
            return { ...choice, number: index + 1, command };
        }),
    );
    useKeys({
        ".": next,
        ...Object.fromEntries(choices.map(({ number, command }) => [number, () => send(command)])),
    });
    // The narrator is in no talk, but those who listen are.
    const talkers = actors.filter(({ talking }) => talking).map(({ name }) => name);
    const talker = [...lines, ...menus].find(({ who }) => talkers.includes(who))?.who ?? talkers[0];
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
                    <Button icon={SkipForward} look="primary" title="Key: full stop" onClick={next}>
                        <span className="clip">
                            {planned ? `Step: ${inWords(planned)}` : "Next"}
                        </span>
                    </Button>
                )}
                {planned && <Button onClick={stepToEnd}>All {ahead.length}</Button>}
                {talker && <Button onClick={() => send(`interrupt ${talker}`)}>Interrupt</Button>}
                {timer !== undefined && (
                    <Button icon={Clock} onClick={() => send(waitFor(timer))}>
                        Wait {duration(timer)}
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
                        void send(currentTarget.value.trim());
                        currentTarget.value = "";
                    }
                }}
            />
        </div>
    );
}
