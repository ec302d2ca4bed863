// Takes on their way to the server. One that fails is held, to be sent again or saved as a file.
import { route, sentence } from "../api/client";
import { write } from "../api/queries";
import { createStore } from "../ui/store";
import { toastError } from "../ui/toasts";

export type Upload = { id: string; language: string; voice: string; audio: Blob; failure?: string };

export const uploads = createStore<Upload[]>([]);

window.addEventListener("beforeunload", (event) => {
    if (uploads.get().length > 0) {
        event.preventDefault();
    }
});

export function forget({ audio }: Upload): void {
    uploads.set(uploads.get().filter((other) => other.audio !== audio));
}

function hold(upload: Upload): void {
    forget(upload);
    uploads.set([...uploads.get(), upload]);
}

export async function sendTake(upload: Upload): Promise<void> {
    hold({ ...upload, failure: undefined });
    try {
        await write(
            "POST",
            route`/lines/${upload.id}/takes/${upload.language}/${upload.voice}`,
            upload.audio,
        );
        forget(upload);
    } catch (error) {
        // A file is still on its owner's disk. A performance is nowhere else.
        if (upload.audio instanceof File) {
            forget(upload);
            toastError(error);
        } else {
            hold({ ...upload, failure: sentence(error) });
        }
    }
}
