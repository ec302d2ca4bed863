// Go anywhere by name: an area, a list, a speaker, a section or a file.
import { FileText, Hash, List as ListIcon, type LucideIcon, Search, User } from "lucide-react";
import { useLocation } from "wouter";
import { withQuery } from "../api/client";
import type { Count, List } from "../api/types";
import { Dialog } from "../ui/Dialog";
import { Picker } from "../ui/Picker";
import { areas } from "./areas";
import { useStudio } from "./studio";

export function Palette({ lists, onClose }: { lists: List[]; onClose(): void }) {
    const { story } = useStudio();
    const [, navigate] = useLocation();
    const show = (filter: Record<string, string | number>) => () =>
        navigate(withQuery("/lines", filter));
    const named = (counts: Count[], hint: string, icon: LucideIcon) =>
        counts
            .filter(({ name }) => name)
            .map(({ name }) => ({ label: name, hint, icon, pick: show({ [hint]: name }) }));
    return (
        <Dialog title="Go to" className="palette" onClose={onClose}>
            <Picker
                label="Page, speaker, section or words"
                onDone={onClose}
                invent={(q) => ({
                    label: q,
                    hint: "search the lines",
                    icon: Search,
                    pick: show({ q }),
                })}
                options={[
                    ...areas.map(({ title, icon, path }) => ({
                        label: title,
                        icon,
                        pick: () => navigate(path),
                    })),
                    ...lists.map(({ id, name }) => ({
                        label: name,
                        hint: "list",
                        icon: ListIcon,
                        pick: show({ list: id }),
                    })),
                    ...named(story.speakers, "speaker", User),
                    ...named(story.sections, "section", Hash),
                    ...named(story.files, "file", FileText),
                ]}
            />
        </Dialog>
    );
}
