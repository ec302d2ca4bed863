// The debugger: the story, played by the studio on the real runtime.
import "./play.css";
import { useEffect, useEffectEvent, useState } from "react";
import { useLocation } from "wouter";
import { useEvents } from "../../api/events";
import { Message } from "../../ui/Message";
import { Segments } from "../../ui/Segments";
import { useStored } from "../../ui/storage";
import { boxAddress } from "../addresses";
import { goToLine } from "../jumps";
import { isTyping } from "../story";
import { Actors } from "./Actors";
import { Blackboard } from "./Blackboard";
import { Moves } from "./Moves";
import { OpenedRun } from "./OpenedRun";
import { RunBar } from "./RunBar";
import { playing, send, session, setShown } from "./run";
import { plain, Timeline } from "./Timeline";
import type { Step } from "./types";
import { usePacing } from "./usePacing";

const TABS = ["Timeline", "Facts", "Actors"] as const;

/** While a conversation is shown, it is the one that is playing. */
function useFollowing(): void {
    const [location, navigate] = useLocation();
    const conversation = playing.use()?.conversation;
    const follow = useEffectEvent((name: string) => {
        if (
            !isTyping() &&
            /^\/graph\/[^/]+$/.test(location) &&
            decodeURI(location) !== `/graph/${name}`
        ) {
            navigate(boxAddress(name));
        }
    });
    useEffect(() => (conversation ? follow(conversation) : undefined), [conversation]);
}

/** Someone else's run may go anywhere, so each step shows its last line, in whichever view. */
function useTour(step: Step | undefined): void {
    const { file, line } = step?.entries.findLast(({ kind }) => kind === "line") ?? {};
    useEffect(() => void (file && line && goToLine(file, line, true)), [file, line]);
}

export function PlayPane() {
    const { run, ahead, opened, changed, error } = session.use();
    const [tab, setTab] = useState<(typeof TABS)[number]>("Timeline");
    const [goesOn = true, setGoesOn] = useStored<boolean>("graph.goes-on");
    const [muted = false, setMuted] = useStored<boolean>("graph.muted");
    const step = run?.steps.at(-1);
    // The timeline shows its own.
    const problem =
        tab === "Timeline" ? undefined : step?.entries.find(({ kind }) => kind === "problem");
    const trouble = error ?? (problem && plain(problem));
    usePacing(run, goesOn && ahead.length === 0 && !opened, muted);
    useTour(opened && step);
    useFollowing();
    useEvents(({ name }) => name === "story" && send());
    useEffect(() => {
        setShown(true);
        void send();
        return () => setShown(false);
    }, []);
    return (
        <>
            <RunBar run={run} goesOn={[goesOn, setGoesOn]} muted={[muted, setMuted]} />
            {opened && <OpenedRun opened={opened} />}
            <Segments
                label="Show"
                options={TABS.map((name) => [name, name])}
                value={tab}
                onChange={setTab}
            />
            {trouble && (
                <p className="notice bad" role="alert">
                    <Message text={trouble} />
                </p>
            )}
            {run && tab === "Timeline" && <Timeline steps={run.steps} />}
            {run && tab === "Facts" && <Blackboard facts={run.state.facts} changed={changed} />}
            {run && tab === "Actors" && <Actors actors={run.state.actors} />}
            {run && <Moves state={run.state} ahead={ahead} />}
        </>
    );
}
