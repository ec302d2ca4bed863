// Numbers, times and languages, in words.
const languageNames = new Intl.DisplayNames(["en"], { type: "language" });
const numbers = new Intl.NumberFormat("en");

export const number = (value: number): string => numbers.format(value);

export function counted(count: number, noun: string): string {
    return `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** Only what is complete reads 100%. */
export function percent(part: number, whole: number): string {
    return whole ? `${Math.floor((100 * part) / whole)}%` : "–";
}

export function seconds(milliseconds: number): string {
    return `${(milliseconds / 1000).toFixed(1)} s`;
}

/** A PO file may say pt_BR where a browser says pt-BR. */
export const languageTag = (code: string): string => code.replaceAll("_", "-");

export function languageName(code: string): string {
    try {
        return languageNames.of(languageTag(code)) ?? code;
    } catch {
        return code;
    }
}

export function day(time: number): string {
    return new Date(time).toLocaleDateString("en", { dateStyle: "medium" });
}
