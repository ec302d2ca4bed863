// Plays a take, if there is one.
import { Play, Square } from "lucide-react";
import { IconButton } from "../ui/IconButton";
import { play, playing } from "./player";

export function PlayButton({ audio }: { audio?: string }) {
    const isPlaying = playing.use() === audio;
    return (
        audio && (
            <IconButton
                icon={isPlaying ? Square : Play}
                label={isPlaying ? "Stop" : "Play"}
                className="play"
                onClick={() => play(audio)}
            />
        )
    );
}
