// Saves a file's text as it is typed. Until the studio has it, it is kept in the browser.
import { useEffect, useEffectEvent, useRef, useState } from "react";
import { ApiError } from "../../api/client";
import { connection } from "../../api/events";
import { recall, remember } from "../../ui/storage";
import { edit } from "../edits";

const PAUSE_MILLISECONDS = 500;

/** `was` is the text that the typing began from, by which the studio merges it. */
type Typing = { was: string; text: string };

export function useTyping(file: string, saved: string) {
    const stored = `graph.text.${file}`;
    const [typing, setTyping] = useState(() => recall<Typing>(stored));
    const [refusal, setRefusal] = useState<ApiError>();
    const latest = useRef(typing);
    const sending = useRef(false);
    const connected = connection.use();

    function keep(next?: Typing) {
        latest.current = next;
        setTyping(next);
        remember(stored, next);
    }
    async function save() {
        const sent = latest.current;
        if (!sent || sending.current) {
            return;
        }
        sending.current = true;
        try {
            await edit({ action: "type", file, was: sent.was, script: sent.text });
            const now = latest.current;
            keep(now && now !== sent ? { was: sent.text, text: now.text } : undefined);
            setRefusal(undefined);
        } catch (error) {
            setRefusal(error instanceof ApiError ? error : undefined);
            keep(latest.current === sent ? sent : latest.current && { ...latest.current });
        }
        sending.current = false;
    }
    const saveLatest = useEffectEvent(save);
    useEffect(() => {
        const timer = typing && connected ? setTimeout(saveLatest, PAUSE_MILLISECONDS) : undefined;
        return () => clearTimeout(timer);
    }, [typing, connected]);

    return {
        text: typing?.text ?? saved,
        isSaved: !typing,
        refusal: typing && refusal,
        type: (text: string) => keep({ was: latest.current?.was ?? saved, text }),
        keepMine: () => keep(typing && { was: saved, text: typing.text }),
        takeTheirs: () => keep(undefined),
    };
}
