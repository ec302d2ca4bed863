// Renaming and deleting the named list that is on show.
import { Pencil, Trash2 } from "lucide-react";
import { useState } from "react";
import { route } from "../api/client";
import { write } from "../api/queries";
import type { List } from "../api/types";
import { useCan, useStudio } from "../shell/studio";
import { Confirm } from "../ui/Confirm";
import { Dialog } from "../ui/Dialog";
import { Form, Input } from "../ui/Form";
import { useParameters } from "../ui/hooks";
import { IconButton } from "../ui/IconButton";

export function ListMenu({ list }: { list: List }) {
    const can = useCan();
    const isMine = useStudio().account.name === list.author;
    const [, setParameters] = useParameters();
    const [asking, setAsking] = useState<"name" | "delete">();
    const close = () => setAsking(undefined);
    const path = route`/lists/${list.id}`;
    return (
        can.contribute && (
            <>
                <IconButton
                    icon={Pencil}
                    label="Rename the list"
                    onClick={() => setAsking("name")}
                />
                {(isMine || can.admin) && (
                    <IconButton
                        icon={Trash2}
                        label="Delete the list"
                        onClick={() => setAsking("delete")}
                    />
                )}
                {asking === "name" && (
                    <Dialog title="Rename the list" onClose={close}>
                        <Form
                            submit="Rename"
                            onSubmit={(field) =>
                                write("PATCH", path, { name: field("name") }).then(close)
                            }
                        >
                            <Input label="Name" name="name" defaultValue={list.name} />
                        </Form>
                    </Dialog>
                )}
                {asking === "delete" && (
                    <Confirm
                        title={`Delete ${list.name}?`}
                        verb="Delete"
                        onClose={close}
                        action={() => write("DELETE", path).then(() => setParameters({ list: "" }))}
                    >
                        Its lines stay in the story.
                    </Confirm>
                )}
            </>
        )
    );
}
