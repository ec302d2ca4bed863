// Carries a screenplay that is dropped on the table of lines over to the page that imports it.
import { useLocation } from "wouter";
import { useCan } from "../shell/studio";
import { useDrop } from "../ui/FileButton";
import { createStore } from "../ui/store";

/** A file is sent as its bytes, since only the server can tell its encoding. */
export const screenplayFile = createStore<File | undefined>(undefined);

export function useScreenplayDrop() {
    const [location, navigate] = useLocation();
    function take(file: File) {
        screenplayFile.set(file);
        navigate("/import", { replace: location === "/import" });
    }
    return useDrop(useCan().write ? take : undefined);
}
