// The inputs of a row that is being typed.
import { useEffect, useRef } from "react";
import { speakerColour } from "../../ui/colours";
import type { Field } from "../types";
import { Completing } from "./Completing";
import { type Draft, reviseDraft } from "./drafts";

export function DraftFields({ draft }: { draft: Draft }) {
    const { fields, kind, box } = draft;
    const area = useRef<HTMLDivElement>(null);
    useEffect(() => {
        const first = area.current?.querySelector<HTMLInputElement>("input[value=''], textarea");
        const input = first ?? area.current?.querySelector("input");
        // One that comes back into view, or follows its row, leaves the keyboard where it is.
        if (
            draft.touched &&
            document.activeElement?.matches("input, textarea, [contenteditable]")
        ) {
            return;
        }
        input?.focus({ preventScroll: true });
        input?.setSelectionRange(input.value.length, input.value.length);
    }, []);
    const type = (change: Partial<Draft>) =>
        reviseDraft(draft, { ...change, touched: true, refusal: undefined, waiting: false });
    const bind = (field: Field) => ({
        value: fields?.[field] ?? "",
        onChange: (value: string) => type({ fields: { ...fields, [field]: value } }),
    });
    const typed = (field: Field) => ({
        value: bind(field).value,
        onChange: ({ target }: { target: { value: string } }) => bind(field).onChange(target.value),
    });
    if (!fields) {
        return (
            <div ref={area} className="draft-fields">
                <Completing
                    label="Statement"
                    wanted="script"
                    box={box}
                    value={draft.script}
                    onChange={(script) => type({ script })}
                />
            </div>
        );
    }
    const style = { color: speakerColour(fields.speaker ?? "") };
    return (
        <div ref={area} className="draft-fields">
            {kind === "line" && (
                <Completing
                    label="Speaker"
                    wanted="speaker"
                    box={box}
                    style={style}
                    {...bind("speaker")}
                />
            )}
            <textarea
                aria-label="Words"
                placeholder={kind === "line" ? "What they say" : "What the player sees"}
                {...typed("text")}
            />
            {kind !== "caption" && (
                <>
                    <Completing label="Only if" wanted="expression" box={box} {...bind("test")} />
                    <Completing
                        label="Options"
                        wanted={kind === "line" ? "line" : "choice"}
                        box={box}
                        {...bind("options")}
                    />
                </>
            )}
            {kind === "line" && (
                <input aria-label="Direction" placeholder="Direction" {...typed("direction")} />
            )}
            <Completing label="Tags" wanted="tag" box={box} {...bind("tags")} />
        </div>
    );
}
