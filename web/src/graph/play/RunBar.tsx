// The controls of the run as a whole.
import { FastForward, FlaskConical, FolderOpen, RotateCcw, Volume2, VolumeX } from "lucide-react";
import { useRef, useState } from "react";
import { request } from "../../api/client";
import { useCan, useStudio } from "../../shell/studio";
import { Dialog } from "../../ui/Dialog";
import { Form, Input } from "../../ui/Form";
import { languageName } from "../../ui/format";
import { IconButton } from "../../ui/IconButton";
import { toast } from "../../ui/toasts";
import { commandsOf, languageOf, openFile, restart, send } from "./run";
import type { Run } from "./types";
import { duration } from "./words";

type Switch = [boolean, (on: boolean) => void];
type Props = { run?: Run; goesOn: Switch; muted: Switch };

export function RunBar({ run, goesOn: [goesOn, setGoesOn], muted: [muted, setMuted] }: Props) {
    const { source_language: source, languages } = useStudio().story;
    const can = useCan();
    const [keeping, setKeeping] = useState(false);
    const chooser = useRef<HTMLInputElement>(null);
    const commands = commandsOf(run?.steps ?? []);
    const language = languageOf(run) ?? source;
    async function keep(field: (name: string) => string) {
        const body = { name: field("name"), commands };
        const { file } = await request<{ file: string }>("POST", "/transcripts", { body });
        toast(`Kept as ${file}.`);
        setKeeping(false);
    }
    return (
        <header className="pane-bar">
            <IconButton icon={RotateCcw} label="Start again" onClick={restart} />
            <IconButton
                icon={FastForward}
                label="Go on from line to line"
                aria-pressed={goesOn}
                onClick={() => setGoesOn(!goesOn)}
            />
            <IconButton
                icon={muted ? VolumeX : Volume2}
                label={muted ? "Hear the recordings" : "Mute"}
                onClick={() => setMuted(!muted)}
            />
            <span className="grow muted small" title="The story's clock">
                {duration(run?.state.seconds ?? 0)}
            </span>
            {languages.length > 0 && (
                <select
                    className="input"
                    aria-label="Language"
                    value={language}
                    onChange={({ target }) => send(`lang ${target.value}`)}
                >
                    {[...new Set([source, ...languages, language])].map((code) => (
                        <option key={code} value={code}>
                            {languageName(code)}
                        </option>
                    ))}
                </select>
            )}
            <IconButton
                icon={FolderOpen}
                label="Open a recording, a test or a finding"
                onClick={() => chooser.current?.click()}
            />
            <input
                ref={chooser}
                type="file"
                hidden
                onChange={async ({ target }) => {
                    await (target.files?.[0] && openFile(target.files[0]));
                    target.value = "";
                }}
            />
            {can.write && (
                <IconButton
                    icon={FlaskConical}
                    label="Keep as a test"
                    onClick={() => setKeeping(true)}
                />
            )}
            {keeping && (
                <Dialog title="Keep this run as a test" onClose={() => setKeeping(false)}>
                    <Form submit="Keep" onSubmit={keep}>
                        <Input label="Name" name="name" />
                    </Form>
                </Dialog>
            )}
        </header>
    );
}
