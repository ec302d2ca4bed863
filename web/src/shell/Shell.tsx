// What surrounds every page: the navigation, the routes, and word of a lost connection.
import "./shell.css";
import { CircleAlert, MapPinOff, Unplug } from "lucide-react";
import { Suspense } from "react";
import { Link, Redirect, useLocation } from "wouter";
import { connection } from "../api/events";
import { useLiveQueries } from "../api/queries";
import { Empty } from "../ui/Empty";
import { FailedUploads } from "../voice/FailedUploads";
import { areas } from "./areas";
import { Boundary } from "./Boundary";
import { Sidebar } from "./Sidebar";
import { useStudio } from "./studio";

export function Shell() {
    useLiveQueries();
    const [location] = useLocation();
    const broken = useStudio().story.files.filter((file) => file.broken);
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
                <FailedUploads />
                {broken.length > 0 && area?.path !== "/problems" && (
                    <p className="banner bad">
                        <CircleAlert />
                        <span className="grow">
                            {broken.length === 1
                                ? `${broken[0]?.name} has errors, so its`
                                : `${broken.length} files have errors, so their`}{" "}
                            lines are locked.
                        </span>
                        <Link className="link" href="/problems">
                            Show the errors
                        </Link>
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
