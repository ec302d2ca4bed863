// The search box and the filters above a table.
import type { ReactNode } from "react";
import { useStudio } from "../shell/studio";
import { useParameters } from "../ui/hooks";
import { type Choice, countChoices, Filter } from "./Filter";
import { SearchBox } from "./SearchBox";

type Props = { states: Choice[]; who?: "speaker" | "voice"; children?: ReactNode };

export function FilterBar({ states, who = "speaker", children }: Props) {
    const { story } = useStudio();
    const [{ speaker, voice, file, kind }] = useParameters();
    return (
        <search className="toolbar">
            <SearchBox />
            {children}
            {(who === "speaker" || speaker) && (
                <Filter name="speaker" label="Speaker" choices={countChoices(story.speakers)} />
            )}
            {(who === "voice" || voice) && (
                <Filter name="voice" label="Voice" choices={countChoices(story.voices)} />
            )}
            <Filter name="state" label="State" choices={states} />
            <Filter name="section" label="Section" choices={countChoices(story.sections)} />
            <Filter name="tag" label="Tag" choices={countChoices(story.tags)} />
            {file && <Filter name="file" label="File" choices={countChoices(story.files)} />}
            {kind && <Filter name="kind" label="Kind" choices={[]} />}
        </search>
    );
}
