// Every change to the story, and the lines that are deleted.
import { Page } from "../shell/Page";
import { useStudio } from "../shell/studio";
import { Filter, languageChoices } from "../table/Filter";
import { useParameters } from "../ui/hooks";
import { Segments } from "../ui/Segments";
import { Changes } from "./Changes";

const views: [string, string][] = [
    ["", "All"],
    ["mine", "Mine"],
    ["deleted", "Deleted"],
];

export function HistoryPage() {
    const { story, account } = useStudio();
    const [{ show = "", language }, setParameters] = useParameters();
    const deleted = show === "deleted";
    return (
        <Page title="History">
            <div className="toolbar">
                <Segments
                    label="Changes"
                    options={views}
                    value={show}
                    onChange={(show) => setParameters({ show })}
                />
                {!deleted && story.languages.length > 0 && (
                    <Filter
                        name="language"
                        label="Language"
                        choices={languageChoices(story.languages)}
                    />
                )}
            </div>
            <div className="scroll">
                <div className="sheet stack">
                    <Changes
                        query={
                            deleted
                                ? { deleted }
                                : { language, author: show === "mine" ? account.name : undefined }
                        }
                        empty={
                            deleted
                                ? "No lines are deleted."
                                : "No changes yet. Edits made here, in a text editor or by git all appear as they happen."
                        }
                    />
                </div>
            </div>
        </Page>
    );
}
