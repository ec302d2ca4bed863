// The conversation editor, at /graph/NAME.
import { ReactFlowProvider } from "@xyflow/react";
import { SearchX } from "lucide-react";
import { useEffect } from "react";
import { navigate } from "wouter/use-browser-location";
import { ApiError, route, sentence } from "../../api/client";
import { useApi } from "../../api/queries";
import { useStudio } from "../../shell/studio";
import { useSpeakerColours } from "../../ui/colours";
import { Empty } from "../../ui/Empty";
import { boxAddress } from "../addresses";
import { LockedNotice } from "../LockedNotice";
import { drafts, sightingOf } from "../rows/drafts";
import { LinkDialog } from "../rows/LinkDialog";
import { follow, trace } from "../rows/saving";
import { flatten } from "../story";
import type { Box, Conversation } from "../types";
import { Canvas } from "./Canvas";

/** A conversation that is gone may have been renamed, by a teammate or in the text. */
async function followRename({ name, file, boxes: [main] }: Conversation, signal: AbortSignal) {
    const box = main as Box;
    const { row } = await trace({ file, seen: sightingOf(box, name) });
    if (row.kind === "conversation" && row.line === box.row.line && !signal.aborted) {
        navigate(boxAddress(row.key), { replace: true });
        for (const draft of drafts.get().filter((one) => one.box.split(".")[0] === name)) {
            void follow(draft);
        }
    }
}

export function ConversationView({ name, node }: { name: string; node?: string }) {
    const { data, error } = useApi<Conversation>(route`/graph/conversations/${name}`);
    const rows = data?.boxes.flatMap((box) => ("row" in box ? flatten(box.row) : [])) ?? [];
    useSpeakerColours(
        useStudio().story.speakers,
        rows.flatMap(({ fields }) => fields?.speaker || []),
    );
    // While the studio cannot be reached, what was last seen stays.
    const isGone = error instanceof ApiError && error.status === 404;
    useEffect(() => {
        const left = new AbortController();
        if (data && isGone) {
            followRename(data, left.signal).catch(() => undefined);
        }
        return () => left.abort();
    }, [data, isGone]);
    return (
        <div className="view">
            {data && !isGone ? (
                <ReactFlowProvider>
                    <LockedNotice file={data.file} locked={data.locked} />
                    <Canvas conversation={data} node={node} />
                    <LinkDialog />
                </ReactFlowProvider>
            ) : (
                error && (
                    <Empty
                        icon={SearchX}
                        title={isGone ? `There is no conversation named ${name}.` : sentence(error)}
                    />
                )
            )}
        </div>
    );
}
