// The columns that more than one table has.
import { Speaker } from "../ui/Speaker";
import { PlayButton } from "../voice/PlayButton";
import type { Column } from "./LineTable";

export const speakerColumn: Column = {
    name: "speaker",
    title: "Speaker",
    cell: (line) => (
        <>
            <div className="clip">
                <Speaker {...line} />
            </div>
            <div className="muted small clip" title={line.section}>
                {line.section}
            </div>
        </>
    ),
};

export const playColumn: Column = {
    name: "play",
    title: <span className="unseen">Listen</span>,
    cell: (line) => <PlayButton audio={line.voices.find((voice) => voice.audio)?.audio} />,
};
