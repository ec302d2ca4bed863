// Hands jobs to the worker.
import type { Jobs } from "./drafter.worker";
import type { Frame, Link } from "./geometry";

const worker = new Worker(new URL("./drafter.worker.ts", import.meta.url), { type: "module" });
const waiting = new Map<number, (result: never) => void>();
let count = 0;

worker.onmessage = ({ data: { number, result } }) => {
    waiting.get(number)?.(result as never);
    waiting.delete(number);
};

export function draft<Job extends keyof Jobs>(job: Job, frames: Frame[], links: Link[]) {
    return new Promise<ReturnType<Jobs[Job]>>((resolve) => {
        waiting.set(++count, resolve);
        worker.postMessage({ number: count, job, frames, links });
    });
}
