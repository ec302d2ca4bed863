// Where each view is. No conversation can be named "-", so the other views live below that.
import { route, withQuery } from "../api/client";
import type { Use } from "./types";

export const OVERVIEW = "/graph";
export const RULES = "/graph/-/rules";
export const BEHAVIOUR = "/graph/-/behaviour";

/** Of "Ferry" or "Ferry.paid". */
export function boxAddress(name: string): string {
    const [conversation = "", node] = name.split(".");
    return withQuery(route`/graph/${conversation}`, { node });
}

export const eventAddress = (event: string) => withQuery(RULES, { event });
export const factAddress = (fact: string) => withQuery(RULES, { fact });

/** Leads on to whichever view shows that line. */
export const lineAddress = (file: string, line: number) => withQuery(OVERVIEW, { file, line });

export function addressOf({ within, name }: Pick<Use, "within" | "name">): string | undefined {
    if (within === "conversation") {
        return boxAddress(name);
    }
    if (within === "on" || within === "event") {
        return eventAddress(name);
    }
    if (within === "fact" && name) {
        return factAddress(name);
    }
    if (within === "when") {
        return withQuery(RULES, { when: 1 });
    }
    return ["goal", "task", "action"].includes(within) ? BEHAVIOUR : undefined;
}
