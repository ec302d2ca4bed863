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
        if (/[^\p{L}\p{M}\p{N}_]/u.test(name + event + word("owner"))) {
            throw new Error("a name can have only letters, digits and underscores");
        }
        const rule = event && `on ${event}\n    goto ${name}\n\n`;
        const [script, address] = (
            {
                conversation: [`${rule}conversation ${name}`, boxAddress(name)],
                event: [`event ${name}`, eventAddress(name)],
                goal: [`goal ${name} for ${word("owner")}`, BEHAVIOUR],
            } as const
        )[what];
        const file = field("file");
        await edit({ action: "insert", file, script }, { leadsTo: () => address });
        if (event && !tree.events.some((known) => known.name === event)) {
            await edit({ action: "insert", file, script: `event ${event}` }, { address });
        }
        navigate(address);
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
