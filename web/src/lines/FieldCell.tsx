// The cells that a writer edits in place.
import { type ReactNode, useState } from "react";
import type { Line } from "../api/types";
import { useDraft } from "../editing/drafts";
import { FieldEditor } from "../editing/FieldEditor";
import { type FieldName, fieldLabels } from "../editing/fields";
import { useCan } from "../shell/studio";
import type { Column } from "../table/LineTable";
import type { Lines } from "../table/useLines";
import { useIsPhone } from "../ui/hooks";
import { useKeys } from "../ui/keys";

const FIELDS: FieldName[] = ["text", "direction", "notes", "tags"];

function display(line: Line, field: FieldName): ReactNode {
    return field === "tags"
        ? line.tags.map((tag) => (
              <span key={tag} className="badge">
                  {tag}
              </span>
          ))
        : line[field];
}

type Props = { line: Line; field: FieldName; editing: boolean; onEdit?(): void; onDone(): void };

function FieldCell({ line, field, editing, onEdit, onDone }: Props) {
    const [draft] = useDraft(`${line.id}/${field}`);
    const content = (
        <span className="two-lines" dir="auto" data-unsaved={draft && true}>
            {draft?.text ?? display(line, field)}
        </span>
    );
    if (!onEdit) {
        return content;
    }
    return (
        <>
            <button
                type="button"
                className="cell"
                tabIndex={-1}
                title={draft ? "Not saved yet" : `Edit the ${field}`}
                onClick={onEdit}
            >
                {content}
            </button>
            {editing && <FieldEditor line={line} field={field} focus onDone={onDone} />}
        </>
    );
}

export function useFieldColumns(lines: Lines): Column[] {
    const [editing, setEditing] = useState<string>();
    const isPhone = useIsPhone();
    const mayEdit = useCan().write && !isPhone;
    const editor = (line: Line | undefined, field: FieldName) =>
        mayEdit && line && !line.locked ? () => setEditing(`${line.id}/${field}`) : undefined;
    const { current } = lines;
    useKeys({
        Enter: editor(current, "text") ?? (() => lines.moveTo(lines.index ?? 0, true)),
        d: editor(current, "direction"),
        n: editor(current, "notes"),
        t: editor(current, "tags"),
    });
    return FIELDS.map((field) => ({
        name: field,
        title: fieldLabels[field],
        cell(line) {
            const name = `${line.id}/${field}`;
            return (
                <FieldCell
                    line={line}
                    field={field}
                    editing={editing === name}
                    onEdit={editor(line, field)}
                    onDone={() => setEditing((open) => (open === name ? undefined : open))}
                />
            );
        },
    }));
}
