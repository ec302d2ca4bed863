// The text that the pane shows, and saving it after each pause.
import { useEffect } from "react";
import { useApi } from "../../api/queries";
import type { FileText } from "../types";
import { TEXT_PATH, typistOf } from "./typists";

const PAUSE_MILLISECONDS = 500;

export function useTyping(file: string) {
    const typist = typistOf(file);
    const typing = typist.unsaved.use();
    const refusal = typist.refusal.use();
    // Read here, since a parent would hand it down only after the render that ends a save.
    const saved = useApi<FileText>(TEXT_PATH, { file }).data?.text ?? "";

    // Also when the file changes, since that may make or end a conflict.
    useEffect(() => {
        const timer = typing && setTimeout(typist.save, PAUSE_MILLISECONDS);
        return () => clearTimeout(timer);
    }, [typist, typing, saved]);
    useEffect(() => () => void typist.save(), [typist]);

    return {
        text: typing?.text ?? saved,
        isSaved: !typing,
        refusal: typing && refusal,
        type: (text: string) => typist.type(text, saved),
        choose: typist.choose,
    };
}
