// Says why a file cannot be edited as a graph, and offers the way out.
import { FileLock } from "lucide-react";
import { write } from "../api/queries";
import { useCan } from "../shell/studio";
import { Button } from "../ui/Button";
import { toast, toastError } from "../ui/toasts";
import { cursor } from "./story";
import type { Locked } from "./types";

async function convert(file: string): Promise<void> {
    const script = await write<{ file: string }>("POST", "/graph/conversions", { file });
    cursor.set({ file: script.file, line: 1, by: "graph" });
    toast(`Wrote ${script.file}. The original is kept as ${file}.converted.`);
}

export function LockedNotice({ file, locked }: { file: string; locked?: Locked }) {
    const can = useCan();
    return locked ? (
        <div className={`locked-notice ${locked}`}>
            <FileLock />
            <span className="grow">
                {locked === "foreign"
                    ? `${file} is not a script, so it is read-only here.`
                    : `${file} has errors. Mend them in its text to go on editing the graph.`}
            </span>
            {locked === "foreign" && can.write && (
                <Button onClick={() => convert(file).catch(toastError)}>Convert to a script</Button>
            )}
        </div>
    ) : null;
}
