// Commands and times, as a writer would say them.

/** To a hundredth: a test such as `silence > 30s` comes true a microsecond after 30 s. */
export function duration(seconds: number): string {
    const rounded = Number(seconds.toFixed(2));
    return rounded === 0 && seconds > 0 ? "a moment" : `${rounded}s`;
}

/** The exact command that waits so long. */
export const waitFor = (seconds: number) => `wait ${seconds.toFixed(6).replace(/\.?0+$/, "")}s`;

export const roundTimes = (text: string) =>
    text.replaceAll(/\b\d+\.\d{3,}s\b/g, (time) => duration(Number.parseFloat(time)));

export function inWords(command: string): string {
    if (command === "reload") {
        return "the story was edited";
    }
    if (command.startsWith("load hex ")) {
        return "load the game as it was";
    }
    return /^(wait|update) /.test(command) ? roundTimes(command) : command.slice(0, 200);
}
