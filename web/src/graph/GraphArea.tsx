// The story as a graph: everything under /graph. It is loaded only when someone goes there.
import "./graph.css";
import { Code, Play, Plus, Redo2, Undo2 } from "lucide-react";
import { lazy, Suspense, useEffect, useState } from "react";
import { useLocation, useRoute, useSearchParams } from "wouter";
import { Page } from "../shell/Page";
import { useCan } from "../shell/studio";
import { Button } from "../ui/Button";
import { IconButton } from "../ui/IconButton";
import { MODIFIER, useKeys } from "../ui/keys";
import { Segments } from "../ui/Segments";
import { useStored } from "../ui/storage";
import { BEHAVIOUR, OVERVIEW, RULES } from "./addresses";
import { ConversationView } from "./conversation/ConversationView";
import { history, travel } from "./edits";
import { goToLine } from "./jumps";
import { NewDialog, type Novelty } from "./NewDialog";
import { LeftPaneButton, Pane } from "./Pane";
import { PlayPane } from "./play/PlayPane";
import { RowTools } from "./rows/RowTools";
import { Unsaved } from "./rows/Unsaved";
import { StoryTree } from "./StoryTree";
import { cursor } from "./story";
import { BehaviourView } from "./views/BehaviourView";
import { Overview } from "./views/Overview";
import { RulesView } from "./views/RulesView";

const TextPane = lazy(() => import("./text/TextPane"));

const views = [
    { title: "Overview", path: OVERVIEW, View: Overview, creates: "conversation" },
    { title: "Rules", path: RULES, View: RulesView, creates: "event" },
    { title: "Behaviour", path: BEHAVIOUR, View: BehaviourView, creates: "goal" },
] as const;

export default function GraphArea() {
    const [location, navigate] = useLocation();
    const conversation = useRoute("/graph/:name")[1]?.name;
    const [query] = useSearchParams();
    const node = query.get("node") ?? undefined;
    const [file, line] = [query.get("file"), Number(query.get("line"))];
    useEffect(() => void (file && goToLine(file, line, true)), [file, line]);
    const [side, setSide] = useStored<"text" | "play">("graph.side");
    const [creating, setCreating] = useState<Novelty>();
    const can = useCan();
    const view = views.find(({ path }) => path === location) ?? views[0];
    const toggle = (pane: typeof side) => setSide(side === pane ? undefined : pane);
    const create = can.write ? () => setCreating(view.creates) : undefined;
    useKeys({ t: () => toggle("text"), p: () => toggle("play") });
    function showFile(name: string) {
        cursor.set({ file: name, line: 1, by: "graph" });
        setSide("text");
    }
    const actions = (
        <>
            {view.path !== BEHAVIOUR && <LeftPaneButton />}
            <Unsaved />
            {can.write && <UndoButtons />}
            <Segments<string>
                label="View"
                options={views.map(({ path, title }) => [path, title])}
                value={conversation ? "" : view.path}
                onChange={navigate}
            />
            <Button icon={Code} aria-pressed={side === "text"} onClick={() => toggle("text")}>
                <span className="word">Text</span>
            </Button>
            <Button icon={Play} aria-pressed={side === "play"} onClick={() => toggle("play")}>
                <span className="word">Play</span>
            </Button>
            {create && (
                <Button icon={Plus} look="primary" onClick={create}>
                    <span className="word">New {view.creates}</span>
                </Button>
            )}
        </>
    );
    return (
        <Page title={conversation ?? "Graph"} actions={actions}>
            <div className="graph">
                {(conversation || view.path === OVERVIEW) && (
                    <Pane name="Conversations" side="left" width={228}>
                        <StoryTree conversation={conversation} node={node} onFile={showFile} />
                    </Pane>
                )}
                {conversation ? (
                    <ConversationView key={conversation} name={conversation} node={node} />
                ) : (
                    <view.View />
                )}
                {side === "text" && (
                    <Pane name="Script" side="right" width={440}>
                        <Suspense>
                            <TextPane />
                        </Suspense>
                    </Pane>
                )}
                {side === "play" && (
                    <Pane name="Debugger" side="right" width={340}>
                        <PlayPane />
                    </Pane>
                )}
                <RowTools />
            </div>
            {creating && <NewDialog what={creating} onClose={() => setCreating(undefined)} />}
        </Page>
    );
}

function UndoButtons() {
    const { undo, redo } = history.use();
    useKeys({
        "Mod+z": (event) => travel(event.shiftKey ? "redo" : "undo"),
        "Mod+Z": () => travel("redo"),
        "Mod+y": () => travel("redo"),
    });
    return (
        <>
            <IconButton
                icon={Undo2}
                label={`Undo (${MODIFIER} Z)`}
                disabled={undo.length === 0}
                onClick={() => travel("undo")}
            />
            <IconButton
                icon={Redo2}
                label={`Redo (${MODIFIER} Y)`}
                disabled={redo.length === 0}
                onClick={() => travel("redo")}
            />
        </>
    );
}
