// API tokens, for games and scripts.
import { Plus } from "lucide-react";
import { useState } from "react";
import { route } from "../api/client";
import { useApi, write } from "../api/queries";
import type { Token } from "../api/types";
import { Input } from "../ui/Form";
import { FormButton } from "../ui/FormButton";
import { day } from "../ui/format";
import { Section } from "./Section";

type Made = { id: number; secret: string };

export function Tokens() {
    const tokens = useApi<{ tokens: Token[] }>("/tokens").data?.tokens ?? [];
    const [made, setMade] = useState<Made>();
    const add = (
        <FormButton
            label="Make a token"
            icon={Plus}
            submit="Make"
            onSubmit={(field) =>
                write<Made>("POST", "/tokens", { name: field("name") }).then(setMade)
            }
        >
            <Input label="What it is for" name="name" placeholder="The build server" />
        </FormButton>
    );
    return (
        <Section
            title="API tokens"
            about="A token lets a game or a script act as you."
            action={add}
        >
            {made && tokens.some(({ id }) => id === made.id) && (
                <Input
                    label="Copy this token now. It is not shown again."
                    readOnly
                    value={made.secret}
                    onFocus={({ target }) => target.select()}
                />
            )}
            {tokens.length > 0 && (
                <ul className="divided">
                    {tokens.map(({ id, name, account, created }) => (
                        <li key={id} className="row">
                            <div className="grow">
                                <strong className="prose">{name}</strong>
                                <p className="muted small">
                                    {account}, {day(created)}
                                </p>
                            </div>
                            <FormButton
                                quiet
                                label="Revoke"
                                title={`Revoke ${name}?`}
                                submit="Revoke"
                                look="danger"
                                onSubmit={() => write("DELETE", route`/tokens/${id}`)}
                            >
                                <p className="muted">Whatever uses it is locked out at once.</p>
                            </FormButton>
                        </li>
                    ))}
                </ul>
            )}
        </Section>
    );
}
