// What has been typed and not yet acknowledged. It is in the browser's storage from the first key,
// so it outlives a reload, a lost connection and the line's deletion.
import { useStudio } from "../shell/studio";
import { useStored, useStoredKeys } from "../ui/storage";

export type Draft = {
    text: string;
    /** What it is, and where to finish it, for the list of unsaved text. */
    label: string;
    href: string;
    /** The line's version when typing began, and what the typist saw then. */
    version?: string;
    basis?: string;
};

function usePrefix(): string {
    const { story, account } = useStudio();
    return `draft/${encodeURIComponent(story.name)}/${encodeURIComponent(account.name)}/`;
}

export const useDraftKey = (name: string): string => usePrefix() + name;
export const useDraft = (name: string) => useStored<Draft>(useDraftKey(name));
export const useDraftKeys = (): string[] => useStoredKeys(usePrefix());
