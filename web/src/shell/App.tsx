// Finds out who is here and what the story is, then shows the shell or the way in.
import { Unplug } from "lucide-react";
import { sentence } from "../api/client";
import { refresh, useApi } from "../api/queries";
import type { Session, Story } from "../api/types";
import { Button } from "../ui/Button";
import { useSpeakerColours } from "../ui/colours";
import { Empty } from "../ui/Empty";
import { Shell } from "./Shell";
import { SignIn } from "./SignIn";
import { StudioContext } from "./studio";
import { useTheme } from "./theme";

export function App() {
    useTheme();
    const session = useApi<Session>("/session");
    const account = session.data?.account;
    const story = useApi<Story>("/story", {}, { enabled: !!account });
    useSpeakerColours(story.data?.speakers ?? []);
    if (session.data && !account) {
        return <SignIn />;
    }
    if (session.data && account && story.data) {
        return (
            <StudioContext
                value={{ story: story.data, account, hasAccounts: session.data.accounts }}
            >
                <Shell />
            </StudioContext>
        );
    }
    const error = session.error ?? story.error;
    return (
        error && (
            <main className="doorway">
                <Empty icon={Unplug} title={sentence(error)}>
                    <Button onClick={() => refresh()}>Try again</Button>
                </Empty>
            </main>
        )
    );
}
