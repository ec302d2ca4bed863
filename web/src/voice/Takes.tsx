// A line's takes, for each voice that may speak it: hear them, add one, choose the one that ships.
import "./voice.css";
import { Check, Upload } from "lucide-react";
import { route } from "../api/client";
import { useApi, write } from "../api/queries";
import type { Line, Take, Voice } from "../api/types";
import { useCan } from "../shell/studio";
import { Button } from "../ui/Button";
import { FileButton, useDrop } from "../ui/FileButton";
import { seconds } from "../ui/format";
import { StateBadge } from "../ui/StateBadge";
import { toastError } from "../ui/toasts";
import { PlayButton } from "./PlayButton";
import { RecordButton } from "./RecordButton";
import { sendTake, uploads } from "./uploads";
import { Waveform } from "./Waveform";

function TakeRow({ id, take }: { id: string; take: Take }) {
    const { record } = useCan();
    const choose = () =>
        write("PUT", route`/lines/${id}/takes/${take.language}/${take.voice}/chosen`, {
            number: take.number,
        }).catch(toastError);
    return (
        <li className="take" aria-current={take.chosen}>
            <div className="row">
                <PlayButton audio={take.audio} />
                <div className="take-name small">
                    <strong>Take {take.number}</strong>
                    <div className="muted">{seconds(take.milliseconds)}</div>
                </div>
                <Waveform audio={take.audio} />
                {take.state !== "final" && <StateBadge state={take.state} />}
                {take.chosen ? (
                    <span className="row tight choice tone-good">
                        <Check /> Chosen
                    </span>
                ) : (
                    record && (
                        <Button className="choice" onClick={choose}>
                            Choose
                        </Button>
                    )
                )}
            </div>
            {take.state === "stale" && (
                <p className="muted small prose">Recorded as “{take.words}”</p>
            )}
        </li>
    );
}

type VoiceProps = { line: Line; voice: Voice; takes?: Take[]; isOnly: boolean };

function VoiceTakes({ line: { id }, voice: { voice, language }, takes, isOnly }: VoiceProps) {
    const { record } = useCan();
    const send = (audio: Blob) => sendTake({ id, language, voice, audio });
    const isSending = uploads
        .use()
        .some((upload) => upload.id === id && upload.voice === voice && !upload.failure);
    const own = takes?.filter((take) => take.voice === voice && take.language === language);
    return (
        <div className="stack takes" {...useDrop(record ? send : undefined)}>
            {!isOnly && <h3>{voice}</h3>}
            {record && (
                <div className="row">
                    <RecordButton onTake={send} hasKey={isOnly} />
                    <FileButton
                        icon={Upload}
                        accept=".wav,.flac,.ogg,.opus,.aif,.aiff,.mp3"
                        onFile={send}
                    >
                        Upload
                    </FileButton>
                    <span className="muted" role="status">
                        {isSending && "Saving…"}
                    </span>
                </div>
            )}
            {own?.length === 0 ? (
                <p className="muted">No takes yet.</p>
            ) : (
                <ol className="stack tight">
                    {own?.toReversed().map((take) => (
                        <TakeRow key={take.number} id={id} take={take} />
                    ))}
                </ol>
            )}
        </div>
    );
}

export const voicesOf = (line: Line, only?: string): Voice[] =>
    line.voices.filter(({ voice }) => !only || voice === only);

export function Takes({ line, only }: { line: Line; only?: string }) {
    const voices = voicesOf(line, only);
    const { data } = useApi<{ takes: Take[] }>(route`/lines/${line.id}/takes`, {
        language: voices[0]?.language,
    });
    if (voices.length === 0) {
        return (
            <p className="muted">
                {only ?? "Nobody"} {only ? "does not speak" : "speaks"} this text.
            </p>
        );
    }
    return voices.map((voice) => (
        <VoiceTakes
            key={`${line.id} ${voice.language} ${voice.voice}`}
            line={line}
            voice={voice}
            takes={data?.takes}
            isOnly={voices.length === 1}
        />
    ));
}
