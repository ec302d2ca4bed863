// What a page or panel says when it has nothing to show.
import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

type Props = { icon: LucideIcon; title: string; children?: ReactNode };

export function Empty({ icon: Icon, title, children }: Props) {
    return (
        <div className="empty">
            <Icon />
            <h2>{title}</h2>
            {children}
        </div>
    );
}
