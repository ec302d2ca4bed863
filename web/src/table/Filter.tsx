// One filter: a button that picks its value, which goes into the address.
import { ChevronDown, X } from "lucide-react";
import type { Count } from "../api/types";
import { languageName, number } from "../ui/format";
import { useParameters } from "../ui/hooks";
import { IconButton } from "../ui/IconButton";
import { Menu } from "../ui/Menu";
import { Picker } from "../ui/Picker";

export type Choice = { value: string; label: string; hint?: string };

export const countChoices = (counts: Count[]): Choice[] =>
    counts
        .filter(({ name }) => name)
        .map(({ name, lines }) => ({ value: name, label: name, hint: number(lines) }));

export const languageChoices = (codes: string[]): Choice[] =>
    codes.map((code) => ({ value: code, label: languageName(code), hint: code }));

type Props = {
    name: string;
    label: string;
    choices: Choice[];
    /** Its value when the address has none. Such a filter cannot be cleared. */
    fallback?: string;
};

export function Filter({ name, label, choices, fallback }: Props) {
    const [parameters, setParameters] = useParameters();
    const value = parameters[name] ?? fallback;
    const shown = choices.find((choice) => choice.value === value)?.label ?? value;
    const clearable = value && !fallback;
    return (
        <span className="filter" data-on={clearable || undefined}>
            <Menu
                className="row"
                aria-label={shown ? `${label}: ${shown}` : label}
                label={
                    <>
                        <span className="clip">{shown ?? label}</span>
                        {!clearable && <ChevronDown />}
                    </>
                }
            >
                {(close) => (
                    <Picker
                        label={label}
                        onDone={close}
                        options={choices.map((choice) => ({
                            ...choice,
                            chosen: choice.value === value,
                            pick: () => setParameters({ [name]: choice.value }),
                        }))}
                    />
                )}
            </Menu>
            {clearable && (
                <IconButton
                    icon={X}
                    label={`Clear ${label.toLowerCase()}`}
                    onClick={() => setParameters({ [name]: "" })}
                />
            )}
        </span>
    );
}
