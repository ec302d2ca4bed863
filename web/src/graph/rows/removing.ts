// Deletes and cuts rows and boxes, but nothing in them that the writer has not been shown.
import { ApiError } from "../../api/client";
import { refresh } from "../../api/queries";
import { toast, toastError } from "../../ui/toasts";
import { editRows, inTurn, travel } from "../edits";
import { flatten } from "../story";
import { copy } from "./clipboard";
import { shownBoxes } from "./shown";

type Removal = {
    file: string;
    keys: string[];
    /** What to call them. */
    what: string;
    /** They are copied first, and the links to them stay. */
    cuts?: boolean;
    /** If they have been hidden since they were last seen. */
    versions?: Record<string, string>;
};

function shownVersions({ file, keys }: Removal): Record<string, string> {
    const wanted = new Set(keys);
    const rows = shownBoxes().flatMap((box) => (box.file === file ? flatten(box.row) : []));
    return Object.fromEntries(
        rows.flatMap(({ key, version }) => (version && wanted.has(key) ? [[key, version]] : [])),
    );
}

/** Says what came of it, and resolves to whether they are gone. */
export async function remove(removal: Removal): Promise<boolean> {
    const { file, keys, what, cuts } = removal;
    try {
        // In turn, since the writer's own changes may still be on their way.
        const versions = removal.versions ?? (await inTurn(async () => shownVersions(removal)));
        if (cuts) {
            await copy(file, keys);
        }
        await editRows({ action: "remove", file, keys, versions, keep_links: cuts });
        toast(`${cuts ? "Cut" : "Deleted"} ${what}.`, { label: "Undo", run: () => travel("undo") });
        return true;
    } catch (error) {
        if (error instanceof ApiError && error.status === 409) {
            await refresh("/graph");
            toastError(`someone else has just changed ${what}, so nothing was deleted`);
        } else {
            toastError(error);
        }
        return false;
    }
}
