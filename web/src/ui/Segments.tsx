// A few choices side by side, of which one is on.
type Props<Value> = {
    label: string;
    options: [NoInfer<Value>, string][];
    value: Value;
    onChange(value: NoInfer<Value>): void;
};

export function Segments<Value extends string>({ label, options, value, onChange }: Props<Value>) {
    return (
        <fieldset className="segments" aria-label={label}>
            {options.map(([option, text]) => (
                <button
                    key={option}
                    type="button"
                    aria-pressed={option === value}
                    onClick={() => onChange(option)}
                >
                    {text}
                </button>
            ))}
        </fieldset>
    );
}
