// How many errors and warnings something holds.
import { CircleX, TriangleAlert } from "lucide-react";
import type { Tally } from "./types";

export function Marks({ errors = 0, warnings = 0 }: Tally) {
    const count = errors || warnings;
    const label = `${count} ${errors ? "error" : "warning"}${count === 1 ? "" : "s"}`;
    return count > 0 ? (
        <span className={`badge ${errors ? "bad" : "warn"}`} role="img" aria-label={label}>
            {errors ? <CircleX /> : <TriangleAlert />}
            {count}
        </span>
    ) : null;
}
