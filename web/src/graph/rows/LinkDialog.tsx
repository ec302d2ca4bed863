// Links a row to a node or a conversation that is picked from a list.
import { Dialog } from "../../ui/Dialog";
import { Picker } from "../../ui/Picker";
import { createStore } from "../../ui/store";
import { editOrSay } from "../edits";
import { useTree } from "../story";

/** The row whose target is being asked for, and the key of its box. */
export const linking = createStore<{ file: string; key: string; box: string } | undefined>(
    undefined,
);

export function LinkDialog() {
    const source = linking.use();
    const { files } = useTree();
    if (!source) {
        return null;
    }
    const { file, key, box } = source;
    const own = box.split(".")[0];
    const conversations = files.flatMap(({ branches }) => branches ?? []);
    const option = (label: string, hint: string, to: string) => ({
        label,
        hint,
        pick: () => editOrSay({ action: "link", file, key, to }),
    });
    const options = conversations
        .toSorted((a, b) => Number(b.name === own) - Number(a.name === own))
        .flatMap(({ name, branches = [] }) => [
            ...branches.map((node) => option(node.name, name, `${name}.${node.name}`)),
            option(name, "conversation", name),
        ]);
    const invent = (name: string) => ({
        label: `New node “${name}”`,
        pick: () => editOrSay({ action: "add_node", file, key, name, linked: true }),
    });
    const close = () => linking.set(undefined);
    return (
        <Dialog title="Link to" onClose={close}>
            <Picker
                label="Node or conversation"
                options={options}
                invent={conversations.some(({ name }) => name === own) ? invent : undefined}
                onDone={close}
            />
        </Dialog>
    );
}
