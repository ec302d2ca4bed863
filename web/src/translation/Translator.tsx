// Translating one line: its source and what changed, the box, the checks, and suggestions.
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Copy } from "lucide-react";
import { type KeyboardEvent, useLayoutEffect, useRef } from "react";
import { request, route } from "../api/client";
import type { Line, Problem } from "../api/types";
import { Refused } from "../editing/Refused";
import { useEdit } from "../editing/useEdit";
import { useCan } from "../shell/studio";
import { Button } from "../ui/Button";
import { languageName, languageTag } from "../ui/format";
import { useIsPhone, useSettled } from "../ui/hooks";
import { IconButton } from "../ui/IconButton";
import { keyName, MODIFIER } from "../ui/keys";
import { Problems } from "../ui/Problems";
import { StateBadge } from "../ui/StateBadge";
import { Source } from "./Source";
import { Suggestions } from "./Suggestions";
import { translationTarget } from "./target";

function useChecks(line: Line, language: string, typed: string): Problem[] {
    const text = useSettled(typed, 150);
    const path = route`/lines/${line.id}/translations/${language}/check`;
    const { data } = useQuery({
        queryKey: [path, text],
        queryFn: ({ signal }) =>
            request<{ problems: Problem[] }>("POST", path, { body: { text }, signal }),
        enabled: text !== "",
        placeholderData: keepPreviousData,
    });
    // A message begins by naming its line, which here is in plain sight.
    return ((text && data?.problems) || []).map((problem) => ({
        ...problem,
        message: problem.message.replace(`${language} ${line.id}: `, ""),
    }));
}

export function Translator({
    line,
    language,
    onNext,
}: {
    line: Line;
    language: string;
    onNext(): void;
}) {
    const allowed = useCan().translate(language);
    const edit = useEdit(line, translationTarget(language, "draft"));
    const problems = useChecks(line, language, edit.text);
    const box = useRef<HTMLTextAreaElement>(null);
    const takesFocus = !useIsPhone() && allowed;
    useLayoutEffect(() => {
        if (takesFocus && box.current) {
            box.current.focus();
            box.current.selectionStart = box.current.value.length;
        }
    }, [takesFocus]);

    async function approve() {
        if (edit.text && (await edit.save(translationTarget(language, "approved"), true))) {
            onNext();
        }
    }
    const saveDraft = () => edit.save(undefined, true);

    function fill(text: string) {
        const typed = edit.unsaved;
        box.current?.focus();
        box.current?.select();
        // Only this old command leaves the browser's undo able to bring back what it replaces.
        if (!(typed && document.execCommand("insertText", false, text))) {
            edit.type(text);
        }
    }

    function press(event: KeyboardEvent<HTMLTextAreaElement>) {
        const actions: Record<string, () => unknown> = {
            "Mod+Enter": approve,
            Enter: () => edit.save(),
            Escape: () => box.current?.blur(),
        };
        const action = actions[keyName(event)];
        if (action && allowed && !event.nativeEvent.isComposing) {
            event.preventDefault();
            action();
        }
    }

    return (
        <>
            <Source line={line} />
            <div className="stack tight">
                <div className="row">
                    <span className="caption grow">{languageName(language)}</span>
                    {edit.unsaved ? (
                        <span className="badge warn">Not saved</span>
                    ) : (
                        <StateBadge state={line.translation?.state ?? "missing"} />
                    )}
                </div>
                <textarea
                    ref={box}
                    className="input target"
                    aria-label="Translation"
                    lang={languageTag(language)}
                    dir="auto"
                    readOnly={!allowed}
                    value={edit.text}
                    onChange={({ target }) => edit.type(target.value)}
                    onKeyDown={press}
                />
                <div className="stack tight" role="status">
                    {!edit.error?.refusal.problems && <Problems problems={problems} />}
                </div>
                <Refused edit={edit} />
            </div>
            {allowed && edit.theirs === undefined && (
                <div className="row wrap end">
                    <IconButton
                        icon={Copy}
                        label="Start from the source text"
                        onClick={() => fill(line.text)}
                    />
                    <span className="grow" />
                    {edit.unsaved && (
                        <Button look="quiet" onClick={edit.discard}>
                            Discard
                        </Button>
                    )}
                    <Button onClick={saveDraft}>Save draft</Button>
                    <Button
                        look="primary"
                        shortcut={`${MODIFIER} ↵`}
                        disabled={!edit.text}
                        onClick={approve}
                    >
                        Approve
                    </Button>
                </div>
            )}
            {allowed && <Suggestions line={line} language={language} onPick={fill} />}
        </>
    );
}
