// The file that is being looked at, as text beside the graph.
import { Code } from "lucide-react";
import { useEffect, useState } from "react";
import { useLocation } from "wouter";
import { sentence } from "../../api/client";
import { useApi } from "../../api/queries";
import { useCan } from "../../shell/studio";
import { Empty } from "../../ui/Empty";
import { boxAddress } from "../addresses";
import { LockedNotice } from "../LockedNotice";
import { cursor } from "../story";
import type { FileText, Tree } from "../types";
import { Conflicts } from "./Conflicts";
import { Editor } from "./Editor";
import { useTyping } from "./useTyping";

export default function TextPane() {
    const { data: tree } = useApi<Tree>("/graph");
    const files = tree?.files ?? [];
    const wanted = cursor.use()?.file;
    const { name: file } = files.find(({ name }) => name === wanted) ?? files[0] ?? {};
    const { data } = useApi<FileText>("/graph/text", { file }, { enabled: !!file });
    if (tree && !file) {
        return (
            <Empty icon={Code} title="No scripts yet">
                A new conversation makes the first.
            </Empty>
        );
    }
    return data ? <FileEditor key={data.file} {...data} /> : null;
}

function FileEditor({ file, locked, findings, conversations }: FileText) {
    const typing = useTyping(file);
    const { refusal } = typing;
    const [location, navigate] = useLocation();
    const at = cursor.use();
    const can = useCan();
    const [reveal, setReveal] = useState<{ line: number }>();
    useEffect(() => {
        if (at?.by !== "text" && at?.file === file) {
            setReveal(at);
        }
    }, [at, file]);
    const conflicts = refusal?.refusal.text_conflicts;
    function follow(line: number) {
        if (at?.line === line && at.file === file) {
            return;
        }
        cursor.set({ file, line, by: "text" });
        const name = conversations.find(({ first, last }) => first <= line && line <= last)?.name;
        const isOnConversation = /^\/graph\/[^/]+$/.test(location);
        if (name && isOnConversation && decodeURI(location) !== `/graph/${name}`) {
            navigate(boxAddress(name));
        }
    }
    return (
        <>
            <header className="pane-bar">
                <h2 className="grow clip">{file}</h2>
                <span className="muted small" role="status">
                    {typing.isSaved ? "Saved" : refusal ? "Not saved" : "Saving…"}
                </span>
            </header>
            {locked === "foreign" && <LockedNotice file={file} locked={locked} />}
            <Editor
                text={typing.text}
                findings={refusal?.refusal.problems ?? findings}
                readOnly={!can.write || locked === "foreign"}
                isScript={locked !== "foreign"}
                reveal={reveal}
                onType={typing.type}
                onMove={follow}
            />
            {conflicts ? (
                <Conflicts
                    conflicts={conflicts}
                    onChoose={typing.choose}
                    onShow={(line) => setReveal({ line })}
                />
            ) : (
                refusal && (
                    <p className="notice bad" role="alert">
                        {sentence(refusal)}
                    </p>
                )
            )}
        </>
    );
}
