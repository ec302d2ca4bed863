// The translator's table: source and target side by side, with an editor for the open line.
import "./translation.css";
import { Languages } from "lucide-react";
import { useEffect } from "react";
import { LinePanel } from "../line/LinePanel";
import { AddLanguage } from "../settings/AddLanguage";
import { Page } from "../shell/Page";
import { useCan, useStudio } from "../shell/studio";
import { playColumn, speakerColumn } from "../table/columns";
import { Downloads } from "../table/Downloads";
import { Filter, languageChoices } from "../table/Filter";
import { FilterBar } from "../table/FilterBar";
import { filterOf } from "../table/filter";
import { type Column, LineTable } from "../table/LineTable";
import { translationStates } from "../table/states";
import { useLines } from "../table/useLines";
import { Empty } from "../ui/Empty";
import { counted, languageName, languageTag } from "../ui/format";
import { useParameters } from "../ui/hooks";
import { useKeys } from "../ui/keys";
import { StateBadge } from "../ui/StateBadge";
import { useStored } from "../ui/storage";
import { Translator } from "./Translator";

function columns(source: string, target: string): Column[] {
    return [
        speakerColumn,
        {
            name: "text",
            title: languageName(source),
            cell: (line) => (
                <span className="two-lines" dir="auto">
                    {line.text}
                </span>
            ),
        },
        {
            name: "target",
            title: languageName(target),
            cell: (line) => (
                <span className="two-lines" dir="auto" lang={languageTag(target)}>
                    {line.translation?.text}
                </span>
            ),
        },
        {
            name: "status",
            title: "State",
            cell: ({ translation }) => translation && <StateBadge state={translation.state} />,
        },
        playColumn,
    ];
}

function Workbench({ language }: { language: string }) {
    const { story } = useStudio();
    const filter = filterOf({ ...useParameters()[0], language });
    const lines = useLines(filter, 96);
    useKeys({ Enter: () => lines.moveTo(lines.index ?? 0, true) });
    useKeys(
        { "Alt+ArrowDown": () => lines.step(1), "Alt+ArrowUp": () => lines.step(-1) },
        { whileTyping: true },
    );
    return (
        <Page
            title="Translation"
            detail={lines.total !== undefined && counted(lines.total, "line")}
            actions={<Downloads filter={filter} />}
        >
            <FilterBar states={translationStates}>
                <Filter
                    name="language"
                    label="Language"
                    fallback={language}
                    choices={languageChoices(story.languages)}
                />
            </FilterBar>
            <div className="split">
                <LineTable
                    lines={lines}
                    className="translating"
                    columns={columns(story.source_language, language)}
                />
                <LinePanel lines={lines} translating={language}>
                    {(line) => (
                        <Translator
                            key={language}
                            line={line}
                            language={language}
                            onNext={() => lines.step(1)}
                        />
                    )}
                </LinePanel>
            </div>
        </Page>
    );
}

export function TranslationPage() {
    const { story, account } = useStudio();
    const { admin } = useCan();
    const [{ language: named }] = useParameters();
    const [last, setLast] = useStored<string>(`language/${account.name}`);
    const language = [named, last, ...account.languages, ...story.languages].find(
        (code) => code && story.languages.includes(code),
    );
    useEffect(() => setLast(language), [language, setLast]);
    if (language) {
        return <Workbench language={language} />;
    }
    return (
        <Page title="Translation">
            <Empty icon={Languages} title="This story has only one language">
                {admin ? <AddLanguage /> : <p>An admin can add another.</p>}
            </Empty>
        </Page>
    );
}
