// A line's translation, as something to edit.
import { route, withQuery } from "../api/client";
import { write } from "../api/queries";
import type { Target } from "../editing/useEdit";
import { languageName } from "../ui/format";

export function translationTarget(language: string, state: "draft" | "approved"): Target {
    return {
        name: `translation/${language}`,
        label: `${languageName(language)} translation`,
        href: (line) => withQuery("/translation", { language, line: line.id }),
        text: (line) => line.translation?.text ?? "",
        version: (line) => line.translation?.version ?? "",
        basis: (line) => JSON.stringify([line.text, line.translation?.text]),
        send: (line, text, version) =>
            write("PUT", route`/lines/${line.id}/translations/${language}`, {
                version,
                text,
                state,
            }),
    };
}
