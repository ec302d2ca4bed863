// Downloads the lines in view. The file is fetched first, so that a refusal is a message.
import { Download } from "lucide-react";
import { apiUrl, fetchOrRefuse } from "../api/client";
import type { Parameters } from "../ui/hooks";
import { Menu } from "../ui/Menu";
import { saveFile } from "../ui/saveFile";
import { toastError } from "../ui/toasts";

const downloads = [
    { label: "Spreadsheet", what: "lines", format: "xlsx" },
    { label: "Comma-separated", what: "lines", format: "csv" },
    { label: "Data", what: "lines", format: "json" },
    { label: "Recording script to print", what: "recording-script", format: "html" },
    { label: "Recording script", what: "recording-script", format: "xlsx" },
];

function fileName(reply: Response): string | undefined {
    const header = reply.headers.get("Content-Disposition") ?? "";
    const encoded = /filename\*=UTF-8''([^;]+)/.exec(header)?.[1];
    return encoded ? decodeURIComponent(encoded) : /filename="([^"]+)"/.exec(header)?.[1];
}

async function download(what: string, format: string, filter: Parameters): Promise<void> {
    const reply = await fetchOrRefuse(apiUrl(`/downloads/${what}`, { ...filter, format }));
    saveFile(await reply.blob(), fileName(reply) ?? `${what}.${format}`);
}

export function Downloads({ filter }: { filter: Parameters }) {
    return (
        <Menu
            className="icon-button"
            aria-label="Download"
            title="Download these lines"
            label={<Download />}
        >
            {(close) =>
                downloads.map(({ label, what, format }) => (
                    <button
                        key={label}
                        type="button"
                        className="menu-item"
                        onClick={() => {
                            close();
                            download(what, format, filter).catch(toastError);
                        }}
                    >
                        <span className="grow">{label}</span>
                        <span className="muted small">{format.toUpperCase()}</span>
                    </button>
                ))
            }
        </Menu>
    );
}
