// A list of places in the scripts, each a link to its view.
import { Link } from "wouter";
import { addressOf } from "../addresses";
import { goToUse } from "../jumps";
import type { Use } from "../types";

export function Uses({ title, uses, none }: { title: string; uses: Use[]; none?: string }) {
    return (
        <section className="uses">
            <h3 className="caption">{title}</h3>
            {uses.length === 0 && <p className="muted">{none}</p>}
            {uses.map((use) => (
                <Link
                    key={use.file + use.line + use.script}
                    href={addressOf(use) ?? location.pathname + location.search}
                    onClick={(event) => {
                        event.preventDefault();
                        goToUse(use);
                    }}
                >
                    <code className="grow">{use.script.replace(/ #id:\S+$/, "")}</code>
                    <span>{use.name || use.within}</span>
                    <span className="muted small">
                        {use.file}:{use.line}
                    </span>
                </Link>
            ))}
        </section>
    );
}
