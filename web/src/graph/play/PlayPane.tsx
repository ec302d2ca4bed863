// The debugger: the story, played by the studio on the real runtime.
import "./play.css";
import { useEffect, useEffectEvent, useState } from "react";
import { useLocation } from "wouter";
import { useEvents } from "../../api/events";
import { Segments } from "../../ui/Segments";
import { useStored } from "../../ui/storage";
import { boxAddress } from "../addresses";
import { Actors } from "./Actors";
import { Blackboard } from "./Blackboard";
import { Moves } from "./Moves";
import { RunBar } from "./RunBar";
import { dim, playing, relight, send, session } from "./run";
import { Timeline } from "./Timeline";
import { usePacing } from "./usePacing";

const TABS = ["Timeline", "Facts", "Actors"] as const;

/** While a conversation is shown, it is the one that is playing. */
function useFollowing(): void {
    const [location, navigate] = useLocation();
    const conversation = playing.use()?.conversation;
    const follow = useEffectEvent((name: string) => {
        if (/^\/graph\/[^/]+$/.test(location) && decodeURI(location) !== `/graph/${name}`) {
            navigate(boxAddress(name));
        }
    });
    useEffect(() => (conversation ? follow(conversation) : undefined), [conversation]);
}

export function PlayPane() {
    const { run, ahead, error } = session.use();
    const [tab, setTab] = useState<(typeof TABS)[number]>("Timeline");
    const [goesOn = true, setGoesOn] = useStored<boolean>("graph.goes-on");
    usePacing(run, goesOn && ahead.length === 0);
    useFollowing();
    useEvents(({ name }) => name === "story" && send());
    useEffect(() => {
        relight();
        void send();
        return dim;
    }, []);
    return (
        <>
            <RunBar run={run} goesOn={goesOn} setGoesOn={setGoesOn} />
            <Segments
                label="Show"
                options={TABS.map((name) => [name, name])}
                value={tab}
                onChange={setTab}
            />
            {error && (
                <p className="notice bad" role="alert">
                    {error}
                </p>
            )}
            {run && tab === "Timeline" && <Timeline steps={run.steps} />}
            {run && tab === "Facts" && <Blackboard facts={run.state.facts} />}
            {run && tab === "Actors" && <Actors actors={run.state.actors} />}
            {run && <Moves state={run.state} ahead={ahead} />}
        </>
    );
}
