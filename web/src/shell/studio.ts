// Who is here and which story this is, for every page.
import { createContext, use } from "react";
import type { Account, Story } from "../api/types";

export type Studio = { story: Story; account: Account; hasAccounts: boolean };

export const StudioContext = createContext<Studio | undefined>(undefined);

export function useStudio(): Studio {
    const studio = use(StudioContext);
    if (!studio) {
        throw new Error("useStudio is for the pages inside App");
    }
    return studio;
}

/** What to offer this person. It is the server that refuses. */
export function useCan() {
    const { role, languages } = useStudio().account;
    const admin = role === "admin";
    return {
        admin,
        write: admin || role === "writer",
        record: admin || role === "voice",
        contribute: role !== "viewer",
        translate: (language: string) =>
            admin || (role === "translator" && languages.includes(language)),
    };
}
