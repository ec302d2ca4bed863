// A speaker's name, in the colour that is theirs on every page.
const COLOURS = 8;

export function speakerColour(name: string): string {
    let hash = 0;
    for (const letter of name) {
        hash = (hash * 33 + (letter.codePointAt(0) ?? 0)) % 65521;
    }
    return `var(--speaker-${hash % COLOURS})`;
}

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
