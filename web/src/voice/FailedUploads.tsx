// Recordings that did not reach the server. They are shown on every page until they are dealt with.
import { Button } from "../ui/Button";
import { keyed } from "../ui/keyed";
import { saveFile } from "../ui/saveFile";
import { forget, sendTake, uploads } from "./uploads";

export function FailedUploads() {
    return keyed(uploads.use().filter(({ failure }) => failure)).map(([key, upload]) => (
        <div key={key} className="banner bad wrap" role="alert">
            <span className="grow">
                A take for {upload.voice} was not saved. {upload.failure}
            </span>
            <Button onClick={() => sendTake(upload)}>Send again</Button>
            <Button onClick={() => saveFile(upload.audio, `${upload.id}.wav`)}>
                Save as a file
            </Button>
            <Button onClick={() => forget(upload)}>Discard</Button>
        </div>
    ));
}
