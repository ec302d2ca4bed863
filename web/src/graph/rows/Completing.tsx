// A field that offers the story's own names for the word at the caret. Tab takes the first.
import {
    type ComponentProps,
    type KeyboardEvent,
    useId,
    useLayoutEffect,
    useRef,
    useState,
} from "react";
import { useStudio } from "../../shell/studio";
import { useTree } from "../story";
import { vocabulary, type Wanted } from "./vocabulary";

const MOST_OFFERED = 8;

type Props = Omit<ComponentProps<"input">, "onChange" | "value"> & {
    label: string;
    wanted: Wanted;
    box: string;
    value?: string;
    onChange(value: string): void;
};

export function Completing({ label, wanted, box, value = "", onChange, ...rest }: Props) {
    const tree = useTree();
    const tags = useStudio().story.tags.map(({ name }) => name);
    const list = useId();
    // No caret: nothing is offered. A speaker's field offers everyone until something is typed.
    const [caret, setCaret] = useState<number | "all">();
    const [chosen, setChosen] = useState(-1);
    const end = typeof caret === "number" ? caret : value.length;
    const word =
        caret === "all" ? value : (/[\p{L}\p{M}\p{N}_]*$/u.exec(value.slice(0, end))?.[0] ?? "");
    const before = value.slice(0, end - word.length);
    const fits = (name: string) =>
        caret === "all" || (name !== word && name.toLowerCase().startsWith(word.toLowerCase()));
    const known = caret === undefined ? [] : vocabulary(tree, wanted, { before, box, tags });
    const offers = known.filter(({ name }) => fits(name)).slice(0, MOST_OFFERED);
    // Tab after "Ann" must not make it "Anna".
    const isWhole = known.some(
        ({ name }) =>
            name.toLowerCase() === word.toLowerCase() && (wanted === "speaker" || name === word),
    );
    function offerAt(place?: number | "all") {
        setCaret(place);
        setChosen(-1);
    }
    const input = useRef<HTMLInputElement>(null);
    const accepted = useRef<number>(undefined);
    // A new value puts the caret at its end.
    useLayoutEffect(() => {
        if (accepted.current !== undefined) {
            input.current?.setSelectionRange(accepted.current, accepted.current);
            accepted.current = undefined;
        }
    });
    function accept(name: string) {
        accepted.current = before.length + name.length;
        onChange(before + name + value.slice(end));
        offerAt(undefined);
    }
    function press(event: KeyboardEvent) {
        if (event.nativeEvent.isComposing || event.shiftKey) {
            return;
        }
        const step = { ArrowDown: 1, ArrowUp: offers.length - 1 }[event.key];
        const first =
            event.key === "Tab" && word !== "" && caret !== "all" && !isWhole
                ? offers[0]
                : undefined;
        const taken = ["Tab", "Enter"].includes(event.key) ? (offers[chosen] ?? first) : undefined;
        if (step !== undefined && offers.length > 0 && !event.altKey) {
            setChosen((Math.max(chosen, step === 1 ? -1 : 0) + step) % offers.length);
        } else if (taken) {
            accept(taken.name);
        } else if (event.key === "Escape" && offers.length > 0 && caret !== "all") {
            // The row would be given up too.
            offerAt(undefined);
        } else {
            if (["ArrowLeft", "ArrowRight", "Home", "End"].includes(event.key)) {
                offerAt(undefined);
            }
            return;
        }
        if (wanted !== "speaker" || event.key !== "Tab") {
            event.preventDefault();
        }
    }
    return (
        <span className={`completing ${wanted}-field`}>
            <input
                ref={input}
                role="combobox"
                aria-label={label}
                aria-expanded={offers.length > 0}
                aria-controls={list}
                aria-activedescendant={chosen >= 0 ? list + chosen : undefined}
                placeholder={label}
                autoComplete="off"
                spellCheck={false}
                value={value}
                onFocus={() => offerAt(wanted === "speaker" ? "all" : undefined)}
                onBlur={() => offerAt(undefined)}
                onKeyDown={press}
                onChange={({ target }) => {
                    onChange(target.value);
                    offerAt(target.selectionStart ?? undefined);
                }}
                {...rest}
            />
            <span id={list} role="listbox" className="offers" hidden={offers.length === 0}>
                {offers.map(({ name, sort }, index) => (
                    <span
                        key={sort + name}
                        id={list + index}
                        role="option"
                        tabIndex={-1}
                        aria-selected={index === chosen}
                        onMouseDown={(event) => {
                            event.preventDefault();
                            accept(name);
                        }}
                    >
                        {name} <span className="muted">{sort}</span>
                    </span>
                ))}
            </span>
        </span>
    );
}
