// The conversation editor, at /graph/NAME.
import { ReactFlowProvider } from "@xyflow/react";
import { SearchX } from "lucide-react";
import { ApiError, route, sentence } from "../../api/client";
import { useApi } from "../../api/queries";
import { useStudio } from "../../shell/studio";
import { useSpeakerColours } from "../../ui/colours";
import { Empty } from "../../ui/Empty";
import { LockedNotice } from "../LockedNotice";
import { LinkDialog } from "../rows/LinkDialog";
import { flatten } from "../story";
import type { Conversation } from "../types";
import { Canvas } from "./Canvas";

export function ConversationView({ name, node }: { name: string; node?: string }) {
    const { data, error } = useApi<Conversation>(route`/graph/conversations/${name}`);
    const rows = data?.boxes.flatMap((box) => ("row" in box ? flatten(box.row) : [])) ?? [];
    useSpeakerColours(
        useStudio().story.speakers,
        rows.flatMap(({ fields }) => fields?.speaker || []),
    );
    // While the studio cannot be reached, what was last seen stays.
    const isGone = error instanceof ApiError && error.status === 404;
    return (
        <div className="view">
            {data && !isGone ? (
                <ReactFlowProvider>
                    <LockedNotice file={data.file} locked={data.locked} />
                    <Canvas conversation={data} node={node} />
                    <LinkDialog />
                </ReactFlowProvider>
            ) : (
                error && <Empty icon={SearchX} title={sentence(error)} />
            )}
        </div>
    );
}
