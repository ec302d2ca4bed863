// The text to translate, how it sounds, and how it has changed since it was last translated.
import { route } from "../api/client";
import { useApi } from "../api/queries";
import type { Line } from "../api/types";
import { Reading } from "../line/Reading";
import { Diff } from "../ui/Diff";
import { PlayButton } from "../voice/PlayButton";
import { Waveform } from "../voice/Waveform";

export function Source({ line }: { line: Line }) {
    // `line` has the takes of the target language. A translator wants to hear the original.
    const original = useApi<Line>(
        route`/lines/${line.id}`,
        {},
        { enabled: line.voices.length > 0 },
    ).data;
    const audio = original?.voices.find((voice) => voice.audio)?.audio;
    const changes = line.translation?.source_diff;
    return (
        <>
            <Reading line={line} />
            {audio && (
                <div className="row">
                    <PlayButton audio={audio} />
                    <Waveform audio={audio} />
                </div>
            )}
            {changes && (
                <div className="notice">
                    <h3 className="caption tone-warn">Changed since it was translated</h3>
                    <Diff edits={changes} />
                </div>
            )}
        </>
    );
}
