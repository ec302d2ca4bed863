// What progress is measured in. Each measure is a whole made of parts, and each part knows the
// filter that finds its lines.
import type { Progress, Tally, TranslationState, VoiceState } from "../api/types";
import { languageName } from "../ui/format";
import type { Parameters } from "../ui/hooks";

export type Unit = keyof Tally;
export type Part = { label: string; tone: string; amount: number; filter: Parameters };

export type Measure = {
    title: string;
    page: string;
    /** The first part is what is done. */
    parts(progress: Progress, unit: Unit): Part[];
};

const voiceTones: [VoiceState, string][] = [
    ["final", "good"],
    ["stale", "warn"],
    ["scratch", "info"],
    ["missing", "none"],
];
const translationTones: [TranslationState, string][] = [
    ["approved", "good"],
    ["stale", "warn"],
    ["draft", "info"],
    ["missing", "none"],
];

const wired: Measure = {
    title: "Wired",
    page: "/lines",
    parts: ({ wired, written }, unit) => [
        { label: "wired", tone: "good", amount: wired[unit], filter: { state: "wired" } },
        {
            label: "not wired",
            tone: "none",
            amount: written[unit] - wired[unit],
            filter: { state: "unwired" },
        },
    ],
};

const recorded: Measure = {
    title: "Recorded",
    page: "/voice",
    parts: (progress, unit) =>
        voiceTones.map(([state, tone]) => ({
            label: state,
            tone,
            amount: progress.recorded[state][unit],
            filter: { state: `voice:${state}` },
        })),
};

const translated = (language: string): Measure => ({
    title: languageName(language),
    page: "/translation",
    parts: (progress, unit) =>
        translationTones.map(([state, tone]) => ({
            label: state,
            tone,
            amount: progress.translated[language]?.[state][unit] ?? 0,
            filter: { language, state },
        })),
});

export const measuresFor = (languages: string[]): Measure[] => [
    wired,
    recorded,
    ...languages.map(translated),
];
export const sum = (parts: Part[]): number =>
    parts.reduce((total, { amount }) => total + amount, 0);
export const done = (parts: Part[]): number => parts[0]?.amount ?? 0;
