// The studio's areas. A row here gives a route, a place in the navigation and a shortcut.
import {
    ChartNoAxesColumn,
    FileInput,
    History,
    Languages,
    type LucideIcon,
    MessageSquareText,
    Mic,
    Settings,
    TriangleAlert,
    Workflow,
} from "lucide-react";
import { type ComponentType, lazy } from "react";
import { HistoryPage } from "../history/HistoryPage";
import { LinesPage } from "../lines/LinesPage";
import { ProblemsPage } from "../problems/ProblemsPage";
import { ProgressPage } from "../progress/ProgressPage";
import { ImportPage } from "../screenplay/ImportPage";
import { SettingsPage } from "../settings/SettingsPage";
import { TranslationPage } from "../translation/TranslationPage";
import { VoicePage } from "../voice/VoicePage";

export type Area = {
    /** The area also gets every address below this one. */
    path: string;
    title: string;
    icon: LucideIcon;
    /** Pressed after G. */
    key: string;
    page: ComponentType;
    /** Where it is listed, if not among a phone's tabs too. */
    place?: "sidebar" | "foot" | "palette";
};

const GraphArea = lazy(() => import("../graph/GraphArea"));

export const areas: Area[] = [
    { path: "/lines", title: "Lines", icon: MessageSquareText, key: "l", page: LinesPage },
    { path: "/graph", title: "Graph", icon: Workflow, key: "g", page: GraphArea, place: "sidebar" },
    { path: "/voice", title: "Voice", icon: Mic, key: "v", page: VoicePage },
    {
        path: "/translation",
        title: "Translation",
        icon: Languages,
        key: "t",
        page: TranslationPage,
    },
    { path: "/progress", title: "Progress", icon: ChartNoAxesColumn, key: "p", page: ProgressPage },
    {
        path: "/history",
        title: "History",
        icon: History,
        key: "h",
        page: HistoryPage,
        place: "sidebar",
    },
    {
        path: "/import",
        title: "Import",
        icon: FileInput,
        key: "i",
        page: ImportPage,
        place: "palette",
    },
    {
        path: "/problems",
        title: "Problems",
        icon: TriangleAlert,
        key: "e",
        page: ProblemsPage,
        place: "foot",
    },
    {
        path: "/settings",
        title: "Settings",
        icon: Settings,
        key: "s",
        page: SettingsPage,
        place: "foot",
    },
];
