// The comments of a row, a paragraph each.
import { keyed } from "../ui/keyed";

export function Asides({ texts = [] }: { texts?: string[] }) {
    return keyed(texts).map(([key, text]) => (
        <p key={key} className="aside">
            {text}
        </p>
    ));
}
