// What surrounds every page: the navigation, the routes, and word of a lost connection.
import "./shell.css";
import { MapPinOff, Unplug } from "lucide-react";
import { Suspense } from "react";
import { Redirect, useLocation } from "wouter";
import { connection } from "../api/events";
import { useLiveQueries } from "../api/queries";
import { Empty } from "../ui/Empty";
import { areas } from "./areas";
import { Boundary } from "./Boundary";
import { Sidebar } from "./Sidebar";

export function Shell() {
    useLiveQueries();
    const [location] = useLocation();
    const connected = connection.use();
    const area = areas.find(({ path }) => `${location}/`.startsWith(`${path}/`));
    if (location === "/") {
        return <Redirect to="/lines" replace />;
    }
    return (
        <div className="shell">
            <a className="skip button" href="#page">
                Skip to the page
            </a>
            <Sidebar current={area} />
            <main id="page" tabIndex={-1}>
                {!connected && (
                    <p className="banner warn" role="alert">
                        <Unplug /> The connection is lost. What you type is kept in this browser.
                    </p>
                )}
                <Boundary key={area?.path}>
                    <Suspense>
                        {area ? (
                            <area.page />
                        ) : (
                            <Empty icon={MapPinOff} title="There is no such page" />
                        )}
                    </Suspense>
                </Boundary>
            </main>
        </div>
    );
}
