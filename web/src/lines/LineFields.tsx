// All that a writer can change about the open line.
import { Link } from "wouter";
import { withQuery } from "../api/client";
import type { Line } from "../api/types";
import { FieldEditor } from "../editing/FieldEditor";
import { type FieldName, fieldLabels } from "../editing/fields";
import { Reading } from "../line/Reading";
import { useCan } from "../shell/studio";
import { languageName } from "../ui/format";
import { stateTones } from "../ui/StateBadge";

const locks = {
    broken: "Its file has errors, so it cannot be changed here until they are fixed.",
    foreign:
        "Its file is in another format. Edit that, or turn it into a script with wilco convert.",
    name: "This is a name. Change it where it is declared.",
};

function Field({ line, field }: { line: Line; field: FieldName }) {
    return (
        <div className={`field grow for-${field}`}>
            <span aria-hidden>{fieldLabels[field]}</span>
            <FieldEditor line={line} field={field} />
        </div>
    );
}

export function LineFields({ line }: { line: Line }) {
    const { write } = useCan();
    return (
        <>
            {write && line.locked && <p className="notice warn">{locks[line.locked]}</p>}
            {write && !line.locked ? (
                <div className="line-fields">
                    <Field line={line} field="text" />
                    <Field line={line} field="direction" />
                    <Field line={line} field="tags" />
                    <Field line={line} field="notes" />
                </div>
            ) : (
                <Reading line={line} />
            )}
            <div className="row wrap">
                {!line.wired && <span className="badge warn">Nothing leads here</span>}
                {Object.entries(line.translated).map(([language, state]) => (
                    <Link
                        key={language}
                        className={`badge roomy ${stateTones[state]}`}
                        href={withQuery("/translation", { language, line: line.id })}
                    >
                        {languageName(language)}: {state}
                    </Link>
                ))}
                <code className="muted grow line-id" title="The line's id">
                    {line.id}
                </code>
            </div>
        </>
    );
}
