// The spoken lines and their takes, as a table or one at a time for a recording session.
import { LinePanel } from "../line/LinePanel";
import { Reading } from "../line/Reading";
import { Page } from "../shell/Page";
import { useStudio } from "../shell/studio";
import { playColumn, speakerColumn } from "../table/columns";
import { Downloads } from "../table/Downloads";
import { Filter, languageChoices } from "../table/Filter";
import { FilterBar } from "../table/FilterBar";
import { filterOf } from "../table/filter";
import { type Column, LineTable } from "../table/LineTable";
import { voiceStates } from "../table/states";
import { useLines } from "../table/useLines";
import { counted, seconds } from "../ui/format";
import { useParameters } from "../ui/hooks";
import { Segments } from "../ui/Segments";
import { StateBadge } from "../ui/StateBadge";
import { Booth, spokenWords } from "./Booth";
import { MarkBadge, Marks } from "./Marks";
import { PlayButton } from "./PlayButton";
import { Takes, voicesOf } from "./Takes";

const views: [string, string][] = [
    ["", "Table"],
    ["recording", "Recording"],
];

function columns(only?: string): Column[] {
    return [
        speakerColumn,
        {
            name: "text",
            title: "Line",
            cell: (line) => (
                <span className="two-lines" dir="auto">
                    {line.direction && <span className="direction">({line.direction}) </span>}
                    {spokenWords(line)}
                </span>
            ),
        },
        {
            name: "status",
            title: "Take",
            cell(line) {
                const [voice] = voicesOf(line, only);
                const state = only ? voice?.state : line.recorded;
                return (
                    <div className="row">
                        {state && <StateBadge state={state} />}
                        <MarkBadge mark={voice?.mark} />
                        {voice?.milliseconds !== undefined && (
                            <span className="muted small clip desktop-only">
                                {seconds(voice.milliseconds)}
                            </span>
                        )}
                    </div>
                );
            },
        },
        { ...playColumn, cell: (line) => <PlayButton audio={voicesOf(line, only)[0]?.audio} /> },
    ];
}

export function VoicePage() {
    const { story } = useStudio();
    const [parameters, setParameters] = useParameters();
    const { view = "", voice } = parameters;
    // Every state of recording picks out spoken text by itself.
    const filter = filterOf({ ...parameters, state: parameters.state || "spoken" });
    const lines = useLines(filter);
    return (
        <Page
            title="Voice"
            detail={lines.total !== undefined && counted(lines.total, "line")}
            actions={
                <>
                    <Downloads filter={filter} />
                    <Segments
                        label="View"
                        options={views}
                        value={view}
                        onChange={(view) => setParameters({ view })}
                    />
                </>
            }
        >
            <FilterBar states={voiceStates} who="voice">
                {story.languages.length > 0 && (
                    <Filter
                        name="language"
                        label="Language"
                        fallback={story.source_language}
                        choices={languageChoices([story.source_language, ...story.languages])}
                    />
                )}
            </FilterBar>
            {view ? (
                <Booth lines={lines} voice={voice} />
            ) : (
                <div className="split">
                    <LineTable lines={lines} className="voicing" columns={columns(voice)} />
                    <LinePanel lines={lines}>
                        {(line) => (
                            <>
                                <Reading line={line} words={spokenWords(line)} />
                                <Takes line={line} only={voice} />
                                <Marks line={line} only={voice} />
                            </>
                        )}
                    </LinePanel>
                </div>
            )}
        </Page>
    );
}
