// Errors and warnings, with their fixes.
import { sentence } from "../api/client";
import type { Problem } from "../api/types";
import { keyed } from "./keyed";

export const severityTones = { error: "bad", warning: "warn", note: "info" };

export function Problems({ problems, placed = false }: { problems: Problem[]; placed?: boolean }) {
    return keyed(problems).map(([key, { severity, message, fix, line }]) => (
        <p key={key} className={`notice ${severityTones[severity]}`}>
            {placed && line ? `Line ${line}: ` : ""}
            {sentence(message)} {fix && sentence(fix)}
        </p>
    ));
}
