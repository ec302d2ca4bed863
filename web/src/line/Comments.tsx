// The talk about a line.
import { Check, RotateCcw, Trash2 } from "lucide-react";
import { route, withQuery } from "../api/client";
import { useApi, write } from "../api/queries";
import type { Comment, Line } from "../api/types";
import { useDraft } from "../editing/drafts";
import { useCan, useStudio } from "../shell/studio";
import { Form } from "../ui/Form";
import { IconButton } from "../ui/IconButton";
import { keyName } from "../ui/keys";
import { Time } from "../ui/Time";
import { toastError } from "../ui/toasts";

function Entry({ comment }: { comment: Comment }) {
    const can = useCan();
    const isMine = useStudio().account.name === comment.author;
    const path = route`/comments/${comment.id}`;
    const { resolved } = comment;
    return (
        <li className={resolved ? "muted" : undefined}>
            <div className="row">
                <strong className="clip">{comment.author}</strong>
                <Time time={comment.time} />
                {comment.language && <span className="badge">{comment.language}</span>}
                {resolved && <span className="badge good">Resolved</span>}
                <span className="grow" />
                {can.contribute && (
                    <IconButton
                        icon={resolved ? RotateCcw : Check}
                        label={resolved ? "Reopen" : "Resolve"}
                        onClick={() =>
                            write("PATCH", path, { resolved: !resolved }).catch(toastError)
                        }
                    />
                )}
                {can.contribute && (isMine || can.admin) && (
                    <IconButton
                        icon={Trash2}
                        label="Delete the comment"
                        onClick={() => write("DELETE", path).catch(toastError)}
                    />
                )}
            </div>
            <p className="prose" dir="auto">
                {comment.text}
            </p>
        </li>
    );
}

export function Comments({ line, language }: { line: Line; language?: string }) {
    const path = route`/lines/${line.id}/comments`;
    const comments = useApi<{ comments: Comment[] }>(path).data?.comments;
    const [draft, setDraft] = useDraft(`${line.id}/comment`);
    const href = withQuery("/lines", { line: line.id });
    async function send() {
        await write("POST", path, { text: draft?.text ?? "", language });
        setDraft(undefined);
    }
    return (
        <>
            {comments?.length === 0 ? (
                <p className="muted">No comments yet.</p>
            ) : (
                <ul className="divided">
                    {comments?.map((comment) => (
                        <Entry key={comment.id} comment={comment} />
                    ))}
                </ul>
            )}
            {useCan().contribute && (
                <Form submit="Comment" onSubmit={send}>
                    <textarea
                        className="input"
                        required
                        dir="auto"
                        aria-label="Write a comment"
                        placeholder="Write a comment…"
                        value={draft?.text ?? ""}
                        onChange={({ target: { value } }) =>
                            setDraft(value ? { text: value, label: "Comment", href } : undefined)
                        }
                        onKeyDown={(event) => {
                            if (keyName(event) === "Mod+Enter") {
                                event.preventDefault();
                                event.currentTarget.form?.requestSubmit();
                            }
                        }}
                    />
                </Form>
            )}
        </>
    );
}
