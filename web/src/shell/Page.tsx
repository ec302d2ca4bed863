// The frame of a page: a bar with its title and actions, above its content.
import type { ReactNode } from "react";
import { useStudio } from "./studio";

type Props = { title: string; detail?: ReactNode; actions?: ReactNode; children: ReactNode };

export function Page({ title, detail, actions, children }: Props) {
    return (
        <>
            <title>{`${title} · ${useStudio().story.name}`}</title>
            <header className="page-bar">
                <h1>{title}</h1>
                <span className="muted grow clip">{detail}</span>
                {actions}
            </header>
            {children}
        </>
    );
}
