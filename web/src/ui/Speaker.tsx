// A speaker's name, in the colour that is theirs on every page.
import { speakerColour } from "./colours";

/** Text that nobody speaks shows its kind instead. */
export function Speaker({ speaker, kind = "" }: { speaker: string; kind?: string }) {
    return speaker && kind !== "choice" ? (
        <span className="speaker" style={{ color: speakerColour(speaker) }}>
            {speaker}
        </span>
    ) : (
        <span className="speaker unspoken">{kind}</span>
    );
}
