// The states that lines can be filtered by, in the words that the pages use.
import { languageName } from "../ui/format";
import type { Choice } from "./Filter";

const choices = (labels: Record<string, string>): Choice[] =>
    Object.entries(labels).map(([value, label]) => ({ value, label }));

export const writingStates = choices({
    wired: "Wired",
    unwired: "Not wired",
    commented: "Has comments",
});

export const voiceStates = choices({
    "voice:pickup": "To record",
    "voice:missing": "No take",
    "voice:stale": "Stale take",
    "voice:scratch": "Scratch take",
    "voice:final": "Final take",
    recorded: "Any take",
});

export const translationStates = choices({
    todo: "To do",
    missing: "Missing",
    draft: "Draft",
    stale: "Stale",
    approved: "Approved",
    translated: "Translated",
});

export const statesIn = (language: string): Choice[] =>
    translationStates.map(({ value, label }) => ({
        value: `${language}:${value}`,
        label: `${languageName(language)}: ${label.toLowerCase()}`,
    }));
