// The writer's table: every line, edited in place.
import "./lines.css";
import { FileInput, MessageSquareText } from "lucide-react";
import { Link } from "wouter";
import { useApi } from "../api/queries";
import type { List } from "../api/types";
import { LinePanel } from "../line/LinePanel";
import { useScreenplayDrop } from "../screenplay/dropped";
import { Page } from "../shell/Page";
import { useCan, useStudio } from "../shell/studio";
import { playColumn, speakerColumn } from "../table/columns";
import { Downloads } from "../table/Downloads";
import { Filter } from "../table/Filter";
import { FilterBar } from "../table/FilterBar";
import { filterOf } from "../table/filter";
import { type Column, LineTable } from "../table/LineTable";
import { statesIn, voiceStates, writingStates } from "../table/states";
import { useLines } from "../table/useLines";
import { Empty } from "../ui/Empty";
import { counted } from "../ui/format";
import { useParameters } from "../ui/hooks";
import { useFieldColumns } from "./FieldCell";
import { LineFields } from "./LineFields";
import { LineStatus } from "./LineStatus";
import { ListMenu } from "./ListMenu";
import { SelectionBar } from "./SelectionBar";
import { useSelection } from "./useSelection";

const statusColumn: Column = {
    name: "status",
    title: "State",
    cell: (line) => <LineStatus line={line} />,
};

export function LinesPage() {
    const { story } = useStudio();
    const can = useCan();
    const filter = filterOf(useParameters()[0]);
    const lines = useLines(filter);
    const selection = useSelection(lines);
    const fields = useFieldColumns(lines);
    const lists = useApi<{ lists: List[] }>("/lists").data?.lists ?? [];
    const list = lists.find(({ id }) => String(id) === filter.list);
    const importLink = can.write && (
        <Link className="button" href="/import">
            <FileInput /> Import
        </Link>
    );
    return (
        <Page
            title={list?.name ?? "Lines"}
            detail={lines.total !== undefined && counted(lines.total, "line")}
            actions={
                <>
                    {list && <ListMenu list={list} />}
                    <Downloads filter={filter} />
                    {importLink}
                </>
            }
        >
            <FilterBar
                states={[...writingStates, ...voiceStates, ...story.languages.flatMap(statesIn)]}
            >
                {filter.list && (
                    <Filter
                        name="list"
                        label="List"
                        choices={lists.map(({ id, name }) => ({ value: String(id), label: name }))}
                    />
                )}
                {filter.language && <Filter name="language" label="Language" choices={[]} />}
            </FilterBar>
            <div className="split" {...useScreenplayDrop()}>
                <LineTable
                    lines={lines}
                    className="writing"
                    columns={[selection.column, speakerColumn, ...fields, statusColumn, playColumn]}
                    empty={
                        <Empty icon={MessageSquareText} title="This story has no lines yet">
                            <p>
                                Write some in a script or in the graph, or drop a screenplay here.
                            </p>
                            {importLink}
                        </Empty>
                    }
                />
                <LinePanel lines={lines} withTakes>
                    {(line) => <LineFields line={line} />}
                </LinePanel>
                {selection.versions.size > 0 && (
                    <SelectionBar selection={selection} lists={lists} list={list} />
                )}
            </div>
        </Page>
    );
}
