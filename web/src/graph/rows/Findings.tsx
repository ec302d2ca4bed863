// What `check` says about a row, with a button for each declaration that would mend it.
import { Message } from "../../ui/Message";
import { editOrSay } from "../edits";
import type { Finding } from "../types";

/** Without a `file`, in which to declare things, nothing is offered. */
export function Findings({ findings = [], file }: { findings?: Finding[]; file?: string }) {
    return findings.map(({ severity, code, message, fix, column, remedies = [] }) => (
        <p key={code + column + message} className={`finding nodrag ${severity}`} title={code}>
            <Message text={message} /> {fix && <Message text={fix} />}
            {file &&
                remedies.map((script) => (
                    <button
                        key={script}
                        type="button"
                        onMouseDown={(event) => event.preventDefault()}
                        onClick={() => editOrSay({ action: "insert", file, script })}
                    >
                        Add <code>{script}</code>
                    </button>
                ))}
        </p>
    ));
}
