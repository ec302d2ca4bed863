// A moment: the time if it is today, else the date too.
import { day } from "./format";

export function Time({ time }: { time: number }) {
    const date = new Date(time);
    const clock = date.toLocaleTimeString(undefined, { timeStyle: "short" });
    return (
        <time className="muted small" dateTime={date.toISOString()} title={date.toLocaleString()}>
            {day(time) === day(Date.now()) ? clock : `${day(time)}, ${clock}`}
        </time>
    );
}
