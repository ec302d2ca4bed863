// A take's waveform, which follows the player and starts it from a click.
import { useEffect, useRef } from "react";
import { play, player, playing } from "./player";

async function draw(container: HTMLElement, audio: string, signal: AbortSignal): Promise<void> {
    const { default: WaveSurfer } = await import("wavesurfer.js");
    if (signal.aborted) {
        return;
    }
    // A canvas cannot read the theme's variables. These two suit both themes.
    const wave = WaveSurfer.create({
        container,
        height: 32,
        barWidth: 2,
        barGap: 1,
        barRadius: 1,
        cursorWidth: 0,
        normalize: true,
        waveColor: "#8f949c",
        progressColor: "#1fa595",
    });
    signal.addEventListener("abort", () => wave.destroy());
    wave.on("interaction", (seconds) => play(audio, seconds));
    const follow = () => {
        const isMine = playing.get() === audio;
        if (!signal.aborted) {
            wave.setTime(isMine ? player.currentTime : 0);
            if (isMine) {
                requestAnimationFrame(follow);
            }
        }
    };
    player.addEventListener("playing", follow, { signal });
    await wave.load(audio);
}

export function Waveform({ audio }: { audio: string }) {
    const container = useRef<HTMLDivElement>(null);
    useEffect(() => {
        const drawing = new AbortController();
        if (container.current) {
            // Without its picture a take still plays, and the player reports one that cannot.
            draw(container.current, audio, drawing.signal).catch(() => drawing.abort());
        }
        return () => drawing.abort();
    }, [audio]);
    return <div ref={container} className="waveform grow" aria-hidden />;
}
