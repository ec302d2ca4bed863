// Asks for the name of a new conversation, event or goal, and for the script that it goes in.
import { useId } from "react";
import { useLocation } from "wouter";
import { Dialog } from "../ui/Dialog";
import { Form, Input } from "../ui/Form";
import { BEHAVIOUR, boxAddress, eventAddress } from "./addresses";
import { edit } from "./edits";
import { defaultScript, useTree } from "./story";

export type Novelty = "conversation" | "event" | "goal";

export function NewDialog({ what, onClose }: { what: Novelty; onClose(): void }) {
    const tree = useTree();
    const [, navigate] = useLocation();
    const lists = useId();
    async function create(field: (name: string) => string) {
        const word = (name: string) => field(name).trim().replaceAll(/\s+/g, "_");
        const [name, event] = [word("name"), word("event")];
        const insert = (script: string) => edit({ action: "insert", file: field("file"), script });
        if (what === "conversation") {
            const rule = event && `on ${event}\n    goto ${name}\n\n`;
            await insert(`${rule}conversation ${name}`);
            if (event && !tree.events.some((known) => known.name === event)) {
                await insert(`event ${event}`);
            }
            navigate(boxAddress(name));
        } else {
            await insert(what === "goal" ? `goal ${name} for ${word("owner")}` : `event ${name}`);
            navigate(what === "goal" ? BEHAVIOUR : eventAddress(name));
        }
        onClose();
    }
    const options = {
        event: tree.events,
        owner: tree.names.filter(({ sort }) => sort === "speaker" || sort === "kind"),
        file: tree.files.filter(({ locked }) => !locked),
    };
    return (
        <Dialog title={`New ${what}`} onClose={onClose}>
            <Form submit="Create" onSubmit={create}>
                <Input label="Name" name="name" />
                {what === "conversation" && (
                    <Input
                        label="Event that starts it"
                        name="event"
                        list={`${lists}event`}
                        required={false}
                    />
                )}
                {what === "goal" && <Input label="For" name="owner" list={`${lists}owner`} />}
                <Input
                    label="Script"
                    name="file"
                    list={`${lists}file`}
                    defaultValue={defaultScript(tree)}
                />
                {Object.entries(options).map(([list, names]) => (
                    <datalist key={list} id={lists + list}>
                        {names.map(({ name }) => (
                            <option key={name} value={name} />
                        ))}
                    </datalist>
                ))}
            </Form>
        </Dialog>
    );
}
