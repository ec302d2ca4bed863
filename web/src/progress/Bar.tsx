// A measure's parts as a bar. The figures beside it say the same in words.
import type { Part } from "./measures";

export function Bar({ parts }: { parts: Part[] }) {
    return (
        <span className="bar" aria-hidden>
            {parts.map(
                ({ label, tone, amount }) =>
                    amount > 0 && (
                        <span key={label} className={`fill-${tone}`} style={{ flexGrow: amount }} />
                    ),
            )}
        </span>
    );
}
