// The admin's list of who may come in, and as what.
import { Plus } from "lucide-react";
import { useState } from "react";
import { route } from "../api/client";
import { useApi, write } from "../api/queries";
import type { Account, Role } from "../api/types";
import { useStudio } from "../shell/studio";
import { Input } from "../ui/Form";
import { FormButton } from "../ui/FormButton";
import { languageName } from "../ui/format";
import { Section } from "./Section";

const roles: Record<Role, string> = {
    viewer: "Viewer: reads and listens",
    writer: "Writer: edits and imports lines",
    translator: "Translator: translates named languages",
    voice: "Voice: records, chooses and marks takes",
    admin: "Admin: does everything",
};

function RoleFields({ account }: { account?: Account }) {
    const [role, setRole] = useState<string>(account?.role ?? "viewer");
    const languages = new Set([...useStudio().story.languages, ...(account?.languages ?? [])]);
    return (
        <>
            <label className="field">
                <span>Role</span>
                <select
                    className="input"
                    name="role"
                    value={role}
                    onChange={({ target }) => setRole(target.value)}
                >
                    {Object.entries(roles).map(([name, label]) => (
                        <option key={name} value={name}>
                            {label}
                        </option>
                    ))}
                </select>
            </label>
            {role === "translator" && (
                <fieldset className="field">
                    <legend>Languages</legend>
                    {[...languages].map((code) => (
                        <label key={code} className="row">
                            <input
                                type="checkbox"
                                name="languages"
                                value={code}
                                defaultChecked={account?.languages.includes(code)}
                            />
                            {languageName(code)}
                        </label>
                    ))}
                </fieldset>
            )}
        </>
    );
}

const readAccount = (field: (name: string) => string, form: HTMLFormElement) => ({
    role: field("role"),
    languages: new FormData(form).getAll("languages"),
    password: field("password") || undefined,
});

function AccountRow({ account }: { account: Account }) {
    const { name, role, languages } = account;
    const path = route`/accounts/${name}`;
    return (
        <li className="row">
            <div className="grow">
                <strong>{name}</strong>
                <p className="muted small">
                    {role}
                    {languages.length > 0 && `: ${languages.map(languageName).join(", ")}`}
                </p>
            </div>
            <FormButton
                quiet
                label="Change"
                title={`Change ${name}`}
                submit="Save"
                onSubmit={(...form) => write("PATCH", path, readAccount(...form))}
            >
                <RoleFields account={account} />
                <Input
                    label="New password, if it is to change"
                    name="password"
                    type="password"
                    required={false}
                    autoComplete="new-password"
                />
            </FormButton>
            <FormButton
                quiet
                label="Remove"
                title={`Remove ${name}?`}
                submit="Remove"
                look="danger"
                onSubmit={() => write("DELETE", path)}
            >
                <p className="muted">
                    They are signed out, and their tokens stop working. Their work stays.
                </p>
            </FormButton>
        </li>
    );
}

export function Accounts() {
    const { data } = useApi<{ accounts: Account[] }>("/accounts");
    const add = (
        <FormButton
            label="Add an account"
            icon={Plus}
            submit="Add"
            onSubmit={(field, form) =>
                write("POST", "/accounts", {
                    name: field("name").trim(),
                    ...readAccount(field, form),
                })
            }
        >
            <Input label="Name" name="name" autoCapitalize="none" />
            <Input label="Password" name="password" type="password" autoComplete="new-password" />
            <RoleFields />
        </FormButton>
    );
    return (
        <Section
            title="Accounts"
            about="Everyone but a viewer can also comment and keep lists."
            action={add}
        >
            <ul className="divided">
                {data?.accounts.map((account) => (
                    <AccountRow key={account.name} account={account} />
                ))}
            </ul>
        </Section>
    );
}
