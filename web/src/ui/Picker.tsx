// Choose one of many by typing part of its name.
import { Check, type LucideIcon } from "lucide-react";
import { type KeyboardEvent, useEffect, useId, useState } from "react";

const MOST_SHOWN = 100;

export type Option = {
    label: string;
    hint?: string;
    icon?: LucideIcon;
    chosen?: boolean;
    pick(): unknown;
};

type Props = {
    label: string;
    options: Option[];
    /** An option made from what is typed, such as a new tag. */
    invent?(typed: string): Option;
    onDone(): void;
};

const fold = (text: string) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

export function Picker({ label, options, invent, onDone }: Props) {
    const id = useId();
    const [typed, setTyped] = useState("");
    const [active, setActive] = useState(0);
    const wanted = typed.trim();
    const shown = options
        .filter((option) => fold(option.label).includes(fold(wanted)))
        .slice(0, MOST_SHOWN);
    if (invent && wanted && !shown.some((option) => option.label === wanted)) {
        shown.push(invent(wanted));
    }
    useEffect(() => {
        document.getElementById(`${id}-${active}`)?.scrollIntoView({ block: "nearest" });
    }, [id, active]);

    function pick(option: Option) {
        onDone();
        option.pick();
    }

    function press(event: KeyboardEvent) {
        const step = { ArrowDown: 1, ArrowUp: shown.length - 1 }[event.key];
        const option = shown[active];
        if (step !== undefined && option) {
            event.preventDefault();
            setActive((active + step) % shown.length);
        } else if (event.key === "Enter" && option && !event.nativeEvent.isComposing) {
            event.preventDefault();
            pick(option);
        }
    }

    return (
        <div className="picker">
            <input
                role="combobox"
                aria-label={label}
                aria-expanded
                aria-controls={id}
                aria-activedescendant={shown[active] && `${id}-${active}`}
                placeholder={`${label}…`}
                value={typed}
                onKeyDown={press}
                onChange={({ target }) => {
                    setTyped(target.value);
                    setActive(0);
                }}
            />
            <div id={id} role="listbox" aria-label={label} className="options">
                {shown.map((option, index) => (
                    <button
                        key={`${option.label} ${option.hint}`}
                        id={`${id}-${index}`}
                        type="button"
                        role="option"
                        tabIndex={-1}
                        className="menu-item"
                        aria-selected={index === active}
                        onPointerMove={() => setActive(index)}
                        onClick={() => pick(option)}
                    >
                        {option.icon && <option.icon />}
                        <span className="grow clip">{option.label}</span>
                        {option.chosen && <Check />}
                        <span className="muted small">{option.hint}</span>
                    </button>
                ))}
            </div>
            {shown.length === 0 && (
                <p className="muted">{invent ? "Type a name." : "Nothing matches."}</p>
            )}
        </div>
    );
}
