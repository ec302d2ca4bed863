// A form that sends once at a time, and shows a refusal beside what was typed.
import { type ComponentProps, type ReactNode, type SubmitEvent, useState } from "react";
import { sentence } from "../api/client";
import { Button } from "./Button";

type Props = {
    submit: string;
    look?: "primary" | "danger";
    onSubmit(field: (name: string) => string, form: HTMLFormElement): Promise<unknown>;
    children?: ReactNode;
};

export function Form({ submit, look = "primary", onSubmit, children }: Props) {
    const [error, setError] = useState("");
    const [busy, setBusy] = useState(false);
    async function send(event: SubmitEvent<HTMLFormElement>) {
        event.preventDefault();
        const form = event.currentTarget;
        const data = new FormData(form);
        setBusy(true);
        setError("");
        await onSubmit((name) => String(data.get(name) ?? ""), form).catch((refusal) =>
            setError(sentence(refusal)),
        );
        setBusy(false);
    }
    return (
        <form className="stack" onSubmit={send}>
            {children}
            {error && (
                <p className="notice bad" role="alert">
                    {error}
                </p>
            )}
            <div className="row end">
                <Button type="submit" look={look} disabled={busy}>
                    {submit}
                </Button>
            </div>
        </form>
    );
}

export function Input({ label, ...rest }: ComponentProps<"input"> & { label: string }) {
    return (
        <label className="field">
            <span>{label}</span>
            <input className="input" required autoComplete="off" {...rest} />
        </label>
    );
}
