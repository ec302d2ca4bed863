// Why an edit was not saved. A conflict shows both texts, and asks which to keep.
import { sentence } from "../api/client";
import { Button } from "../ui/Button";
import { Problems } from "../ui/Problems";
import type { LineEdit } from "./useEdit";

export function Refused({ edit, onSettled }: { edit: LineEdit; onSettled?(): void }) {
    const { error, theirs } = edit;
    if (!error) {
        return null;
    }
    if (theirs === undefined) {
        const problems = error.refusal.problems ?? [];
        return (
            <div className="stack tight" role="alert">
                <Problems problems={problems} />
                {error.status === 0 && (
                    <p className="notice warn">
                        Not saved yet. It will be when the connection is back.
                    </p>
                )}
                {error.status !== 0 && problems.length === 0 && (
                    <p className="notice bad">{sentence(error)}</p>
                )}
            </div>
        );
    }
    return (
        <div className="conflict" role="alert">
            <strong className="tone-warn">This line changed while you were typing.</strong>
            <dl>
                <dt className="caption">Theirs</dt>
                <dd className="prose" dir="auto">
                    {theirs}
                </dd>
                <dt className="caption">Yours</dt>
                <dd className="prose" dir="auto">
                    {edit.text}
                </dd>
            </dl>
            <div className="row end">
                <Button
                    onClick={() => {
                        edit.discard();
                        onSettled?.();
                    }}
                >
                    Use theirs
                </Button>
                <Button
                    look="primary"
                    onClick={async () => (await edit.keepMine()) && onSettled?.()}
                >
                    Keep mine
                </Button>
            </div>
        </div>
    );
}
