// The keys that go between areas, and the list of all keys.
import { useEffect } from "react";
import { useLocation } from "wouter";
import { Dialog } from "../ui/Dialog";
import { MODIFIER, useKeys } from "../ui/keys";
import { createStore } from "../ui/store";
import { areas } from "./areas";

const CHORD_MILLISECONDS = 1500;

const groups: Record<string, [string, string][]> = {
    "In a table": [
        ["Search", "/"],
        ["Next and previous line", "J K"],
        ["First and last line", "Home End"],
        ["Open the line", "O"],
        ["Close it", "Esc"],
        ["Listen", "Space"],
    ],
    Lines: [
        ["Edit the text", "Enter"],
        ["Edit direction, notes, tags", "D N T"],
        ["Save the edit, or discard it", "Enter Esc"],
        ["Select", "X"],
        ["Select up to here", "Shift+X"],
        ["Select all", `${MODIFIER}+A`],
    ],
    Graph: [
        ["New node, rename", "N F2"],
        ["Collapse, lay out, show all", "C L F"],
        ["Show the text, the debugger", "T P"],
        ["Undo, redo", `${MODIFIER}+Z ${MODIFIER}+Y`],
        ["Select rows", "Shift+↓ Shift+↑"],
        ["Move them", "Alt+↓ Alt+↑"],
        ["Into a block, out of it", "Alt+→ Alt+←"],
        ["To another box", "M"],
    ],
    Translation: [
        ["Save as a draft", "Enter"],
        ["Approve, and go on", `${MODIFIER}+Enter`],
        ["Next and previous line", "Alt+↓ Alt+↑"],
    ],
    Voice: [
        ["Record, or stop", "R"],
        ["Mark good, again, skip", "1 2 3"],
        ["Step, while recording", "← →"],
    ],
};

const afterG = createStore(false);

export function useGoKeys(): void {
    const [, navigate] = useLocation();
    const isWaiting = afterG.use();
    useKeys({ g: () => afterG.set(true) });
    useEffect(() => {
        if (!isWaiting) {
            return;
        }
        // Captured, so that the second key does not also do what it does alone.
        const press = (event: KeyboardEvent) => {
            const area = areas.find(({ key }) => key === event.key);
            afterG.set(false);
            if (area) {
                event.preventDefault();
                navigate(area.path);
            }
        };
        const timer = setTimeout(() => afterG.set(false), CHORD_MILLISECONDS);
        window.addEventListener("keydown", press, true);
        return () => {
            clearTimeout(timer);
            window.removeEventListener("keydown", press, true);
        };
    }, [isWaiting, navigate]);
}

export function Shortcuts({ onClose }: { onClose(): void }) {
    const going = areas.map(({ title, key }): [string, string] => [title, key.toUpperCase()]);
    return (
        <Dialog title="Shortcuts" className="shortcuts" onClose={onClose}>
            <div className="groups">
                {Object.entries({ ...groups, "G, and then": going }).map(([title, keys]) => (
                    <section key={title}>
                        <h3 className="caption">{title}</h3>
                        <ul>
                            {keys.map(([what, names]) => (
                                <li key={what} className="row tight">
                                    <span className="grow">{what}</span>
                                    {names.split(" ").map((name) => (
                                        <kbd key={name}>{name}</kbd>
                                    ))}
                                </li>
                            ))}
                        </ul>
                    </section>
                ))}
            </div>
        </Dialog>
    );
}
