// The page's one audio player: starting a take stops the one before.
import { createStore } from "../ui/store";
import { toastError } from "../ui/toasts";

export const player = new Audio();

/** The address of what is playing. */
export const playing = createStore<string | undefined>(undefined);

player.onended = () => playing.set(undefined);

export function stop(): void {
    player.pause();
    playing.set(undefined);
}

/** Plays a take, or stops it if it is playing and no place to start is given. */
export function play(audio: string, fromSeconds?: number): void {
    if (playing.get() === audio && fromSeconds === undefined) {
        stop();
        return;
    }
    player.src = audio;
    player.currentTime = fromSeconds ?? 0;
    playing.set(audio);
    player.play().catch((error: DOMException) => {
        if (error.name !== "AbortError") {
            stop();
            toastError("this take cannot be played");
        }
    });
}
