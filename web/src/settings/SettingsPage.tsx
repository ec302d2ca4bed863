// Your own settings, and for an admin everyone's.
import { request } from "../api/client";
import { write } from "../api/queries";
import { Page } from "../shell/Page";
import { useCan, useStudio } from "../shell/studio";
import { type Theme, useTheme } from "../shell/theme";
import { Button } from "../ui/Button";
import { Input } from "../ui/Form";
import { FormButton } from "../ui/FormButton";
import { languageName } from "../ui/format";
import { Segments } from "../ui/Segments";
import { toast, toastError } from "../ui/toasts";
import { Accounts } from "./Accounts";
import { AddLanguage } from "./AddLanguage";
import { Section } from "./Section";
import { Tokens } from "./Tokens";

const themes: [Theme, string][] = [
    ["system", "System"],
    ["light", "Light"],
    ["dark", "Dark"],
];

// Loading afresh leaves nothing of this person's in the page's memory.
const signOut = () => request("DELETE", "/session").then(() => location.assign("/"), toastError);

async function changePassword(field: (name: string) => string): Promise<void> {
    await write("PUT", "/session/password", {
        current: field("current"),
        password: field("password"),
    });
    toast("Your password is changed.");
}

function You() {
    const { name, role } = useStudio().account;
    const actions = (
        <>
            <FormButton label="Change password" submit="Change" onSubmit={changePassword}>
                <Input
                    label="Current password"
                    name="current"
                    type="password"
                    autoComplete="current-password"
                />
                <Input
                    label="New password"
                    name="password"
                    type="password"
                    autoComplete="new-password"
                />
            </FormButton>
            <Button onClick={signOut}>Sign out</Button>
        </>
    );
    return (
        <Section
            title="You"
            about={`Signed in as ${name}, with the role ${role}.`}
            action={actions}
        />
    );
}

export function SettingsPage() {
    const { story, hasAccounts } = useStudio();
    const { admin } = useCan();
    const [theme, setTheme] = useTheme();
    const into = story.languages.map(languageName).join(", ");
    return (
        <Page title="Settings">
            <div className="scroll">
                <div className="sheet stack">
                    {hasAccounts && <You />}
                    <Section
                        title="Appearance"
                        about="For this browser."
                        action={
                            <Segments
                                label="Theme"
                                options={themes}
                                value={theme}
                                onChange={setTheme}
                            />
                        }
                    />
                    <Section
                        title="Languages"
                        about={`Written in ${languageName(story.source_language)}${into && `, and translated into ${into}`}.`}
                        action={admin && <AddLanguage />}
                    />
                    {hasAccounts && admin && <Accounts />}
                    {hasAccounts ? (
                        <Tokens />
                    ) : (
                        <Section
                            title="Accounts"
                            about={
                                <>
                                    Only this computer can reach the studio, so nobody signs in. To
                                    share it, start it with <code>--listen</code> or{" "}
                                    <code>--accounts</code>.
                                </>
                            }
                        />
                    )}
                </div>
            </div>
        </Page>
    );
}
