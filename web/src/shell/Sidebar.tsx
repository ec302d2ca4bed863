// The navigation: a sidebar, or on a phone a bar of tabs.
import { Link } from "wouter";
import { type Area, areas } from "./areas";

export function Sidebar({ current }: { current?: Area }) {
    return (
        <nav className="sidebar" aria-label="Studio">
            {areas.map((area) => (
                <Link
                    key={area.path}
                    href={area.path}
                    className="nav-item"
                    aria-current={area === current ? "page" : undefined}
                >
                    <area.icon /> {area.title}
                </Link>
            ))}
        </nav>
    );
}
