// The state of a recording or a translation.
import type { TranslationState, VoiceState } from "../api/types";

export const stateTones = {
    missing: "",
    draft: "info",
    scratch: "info",
    stale: "warn",
    approved: "good",
    final: "good",
};

export function StateBadge({ state }: { state: TranslationState | VoiceState }) {
    return <span className={`badge state ${stateTones[state]}`}>{state}</span>;
}
