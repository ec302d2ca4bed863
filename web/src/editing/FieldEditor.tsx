// The box in which a field of a line is typed. Enter or leaving it saves, and Escape discards.
import "./editing.css";
import { type KeyboardEvent, useLayoutEffect, useRef } from "react";
import type { Line } from "../api/types";
import { type FieldName, fieldLabels, fieldTarget } from "./fields";
import { Refused } from "./Refused";
import { useEdit } from "./useEdit";

type Props = { line: Line; field: FieldName; readOnly?: boolean; focus?: boolean; onDone?(): void };

export function FieldEditor({ line, field, readOnly, focus, onDone }: Props) {
    const edit = useEdit(line, fieldTarget(field));
    const box = useRef<HTMLTextAreaElement>(null);
    const isMultiline = field === "notes";
    useLayoutEffect(() => {
        if (focus && box.current) {
            box.current.focus({ preventScroll: true });
            box.current.selectionStart = box.current.value.length;
        }
    }, [focus]);

    async function finish() {
        if (edit.theirs === undefined && (await edit.save())) {
            onDone?.();
        }
    }

    function press(event: KeyboardEvent<HTMLTextAreaElement>) {
        if (event.nativeEvent.isComposing) {
            return;
        }
        if (event.key === "Enter" && !(isMultiline && event.shiftKey)) {
            event.preventDefault();
            void finish();
        } else if (event.key === "Escape") {
            edit.discard();
            event.currentTarget.blur();
            onDone?.();
        }
    }

    return (
        <div className="editor stack tight">
            <textarea
                ref={box}
                className="input"
                rows={1}
                dir="auto"
                aria-label={fieldLabels[field]}
                aria-invalid={edit.error?.status === 422}
                data-unsaved={edit.unsaved || undefined}
                enterKeyHint="done"
                readOnly={readOnly}
                value={edit.text}
                onChange={({ target }) =>
                    edit.type(isMultiline ? target.value : target.value.replace(/\s*\n\s*/g, " "))
                }
                onKeyDown={press}
                // Turning to another window is not finishing.
                onBlur={() => document.hasFocus() && finish()}
            />
            <Refused edit={edit} onSettled={onDone} />
        </div>
    );
}
