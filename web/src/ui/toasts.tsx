// Short messages at the foot of the window.
import { CircleAlert, X } from "lucide-react";
import { sentence } from "../api/client";
import { IconButton } from "./IconButton";
import { createStore } from "./store";

type Action = { label: string; run(): unknown };
type Toast = { id: number; text: string; failed: boolean; action?: Action };

const toasts = createStore<Toast[]>([]);
let count = 0;

function dismiss(id: number): void {
    toasts.set(toasts.get().filter((toast) => toast.id !== id));
}

function show(text: string, failed: boolean, action?: Action): void {
    const id = ++count;
    const others = toasts.get().filter((toast) => toast.text !== text);
    toasts.set([...others.slice(-2), { id, text, failed, action }]);
    setTimeout(() => dismiss(id), failed || action ? 10_000 : 3500);
}

export function toast(text: string, action?: Action): void {
    show(text, false, action);
}

/** For `.catch(toastError)`. */
export function toastError(error: unknown): void {
    show(sentence(error), true);
}

export function Toasts() {
    return (
        <div className="toasts" role="status">
            {toasts.use().map(({ id, text, failed, action }) => (
                <div key={id} className="toast">
                    {failed && <CircleAlert className="tone-bad" />}
                    <span className="grow">{text}</span>
                    {action && (
                        <button
                            type="button"
                            className="button"
                            onClick={() => {
                                dismiss(id);
                                action.run();
                            }}
                        >
                            {action.label}
                        </button>
                    )}
                    <IconButton icon={X} label="Dismiss" onClick={() => dismiss(id)} />
                </div>
            ))}
        </div>
    );
}
