// The studio's areas. A row here gives a route, a place in the navigation and a shortcut.
import { type LucideIcon, Workflow } from "lucide-react";
import { type ComponentType, lazy } from "react";

export type Area = {
    /** The area also gets every address below this one. */
    path: string;
    title: string;
    icon: LucideIcon;
    /** Pressed after G. */
    key: string;
    page: ComponentType;
    /** Listed at the foot of the sidebar, and on a phone under More. */
    minor?: boolean;
};

export const areas: Area[] = [
    {
        path: "/graph",
        title: "Graph",
        icon: Workflow,
        key: "g",
        page: lazy(() => import("../graph/GraphArea")),
    },
];
