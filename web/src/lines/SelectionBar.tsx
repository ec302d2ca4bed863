// What can be done to many lines at once.
import { ListMinus, ListPlus, Plus, Tag, Trash2, X } from "lucide-react";
import { useState } from "react";
import { useLocation } from "wouter";
import { ApiError, route } from "../api/client";
import { write } from "../api/queries";
import type { List } from "../api/types";
import { splitTags } from "../editing/fields";
import { useCan, useStudio } from "../shell/studio";
import { Button } from "../ui/Button";
import { Confirm } from "../ui/Confirm";
import { counted, number } from "../ui/format";
import { IconButton } from "../ui/IconButton";
import { Menu } from "../ui/Menu";
import { Picker } from "../ui/Picker";
import { toast, toastError } from "../ui/toasts";
import type { Selection } from "./useSelection";

async function change(selection: Selection, how: object): Promise<void> {
    const lines = [...selection.versions].map(([id, version]) => ({ id, version }));
    try {
        await write("PATCH", "/lines", { lines, ...how });
        selection.clear();
    } catch (error) {
        const conflicts = error instanceof ApiError && error.refusal.conflicts;
        if (conflicts) {
            selection.add(conflicts);
            throw new Error(
                `${counted(conflicts.length, "line")} changed since you selected, so nothing was done; look again, then repeat it`,
            );
        }
        throw error;
    }
}

function TagMenu({ selection, adding }: { selection: Selection; adding: boolean }) {
    const { tags } = useStudio().story;
    const done = `${adding ? "Tagged" : "Untagged"} ${counted(selection.versions.size, "line")}.`;
    const apply = (tag: string) => () =>
        change(selection, { [adding ? "add_tags" : "remove_tags"]: splitTags(tag) }).then(
            () => toast(done),
            toastError,
        );
    return (
        <Menu
            label={
                adding ? (
                    <>
                        <Tag /> Tag
                    </>
                ) : (
                    "Untag"
                )
            }
        >
            {(close) => (
                <Picker
                    label={adding ? "Add a tag" : "Remove a tag"}
                    onDone={close}
                    options={tags.map(({ name }) => ({ label: name, pick: apply(name) }))}
                    invent={
                        adding
                            ? (tag) => ({
                                  label: tag,
                                  hint: "New tag",
                                  icon: Plus,
                                  pick: apply(tag),
                              })
                            : undefined
                    }
                />
            )}
        </Menu>
    );
}

export function SelectionBar({
    selection,
    lists,
    list,
}: {
    selection: Selection;
    lists: List[];
    list?: List;
}) {
    const can = useCan();
    const [, navigate] = useLocation();
    const [deleting, setDeleting] = useState(false);
    const ids = [...selection.versions.keys()];
    const these = counted(ids.length, "line");

    const relist = (changed: Promise<List>, verb: string) =>
        changed.then(({ name }) => {
            selection.clear();
            toast(`${these} ${verb} ${name}.`);
        }, toastError);

    async function remove() {
        await change(selection, { delete: true });
        toast(`Deleted ${these}.`, { label: "Show", run: () => navigate("/history?show=deleted") });
    }

    return (
        <section className="selection-bar toast" aria-label="Selected lines">
            <strong>{number(ids.length)} selected</strong>
            {can.write && <TagMenu selection={selection} adding />}
            {can.write && <TagMenu selection={selection} adding={false} />}
            {can.contribute && (
                <Menu
                    label={
                        <>
                            <ListPlus /> Add to list
                        </>
                    }
                >
                    {(close) => (
                        <Picker
                            label="List"
                            onDone={close}
                            options={lists.map(({ id, name }) => ({
                                label: name,
                                pick: () =>
                                    relist(
                                        write("PATCH", route`/lists/${id}`, { add: ids }),
                                        "added to",
                                    ),
                            }))}
                            invent={(name) => ({
                                label: name,
                                hint: "New list",
                                icon: Plus,
                                pick: () =>
                                    relist(write("POST", "/lists", { name, add: ids }), "added to"),
                            })}
                        />
                    )}
                </Menu>
            )}
            {can.contribute && list && (
                <Button
                    icon={ListMinus}
                    onClick={() =>
                        relist(
                            write("PATCH", route`/lists/${list.id}`, { remove: ids }),
                            "taken off",
                        )
                    }
                >
                    Take off list
                </Button>
            )}
            {can.write && (
                <Button icon={Trash2} look="danger" onClick={() => setDeleting(true)}>
                    Delete
                </Button>
            )}
            <IconButton icon={X} label="Clear the selection" onClick={selection.clear} />
            {deleting && (
                <Confirm
                    title={`Delete ${these}?`}
                    verb="Delete"
                    action={remove}
                    onClose={() => setDeleting(false)}
                >
                    They are taken out of the scripts. History can bring each one back.
                </Confirm>
            )}
        </section>
    );
}
