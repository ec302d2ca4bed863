// Records a take. Leaving the line while recording ends the take and keeps it.
import { Mic, Square } from "lucide-react";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import { Button } from "../ui/Button";
import { useKeys } from "../ui/keys";
import { toastError } from "../ui/toasts";
import { type Recording, startRecording } from "./microphone";
import { stop } from "./player";

function Level({ recording }: { recording: Recording }) {
    const [level, setLevel] = useState(0);
    useEffect(() => {
        const timer = setInterval(() => setLevel(recording.level()), 70);
        return () => clearInterval(timer);
    }, [recording]);
    return (
        <meter aria-label="Microphone level" value={Math.sqrt(level)} high={0.95} optimum={0.5} />
    );
}

export function RecordButton({ onTake, hasKey }: { onTake(audio: Blob): void; hasKey: boolean }) {
    const [recording, setRecording] = useState<Recording>();
    const isWaiting = useRef(false);

    async function start() {
        stop();
        isWaiting.current = true;
        const started = await startRecording().catch(toastError);
        if (started && isWaiting.current) {
            setRecording(started);
        } else {
            started?.finish();
        }
        isWaiting.current = false;
    }

    function finish() {
        isWaiting.current = false;
        setRecording(undefined);
        if (recording) {
            onTake(recording.finish());
        }
    }

    const toggle = () => (recording || isWaiting.current ? finish() : start());
    const leave = useEffectEvent(finish);
    useEffect(() => () => leave(), []);
    useKeys({ r: hasKey ? toggle : undefined });
    return (
        <>
            <Button
                icon={recording ? Square : Mic}
                look={recording ? "danger" : "primary"}
                shortcut={hasKey ? "R" : undefined}
                onClick={toggle}
            >
                {recording ? "Stop recording" : "Record"}
            </Button>
            {recording && <Level recording={recording} />}
        </>
    );
}
