// One topic of the settings.
import type { ReactNode } from "react";

type Props = { title: string; about?: ReactNode; action?: ReactNode; children?: ReactNode };

export function Section({ title, about, action, children }: Props) {
    return (
        <section className="card stack" aria-label={title}>
            <div className="row wrap">
                <div className="grow" style={{ minWidth: 180 }}>
                    <h2>{title}</h2>
                    <p className="muted">{about}</p>
                </div>
                {action}
            </div>
            {children}
        </section>
    );
}
