// A modal dialog, open for as long as it is rendered. The browser traps and restores the focus.
import { X } from "lucide-react";
import { type ReactNode, useId, useLayoutEffect, useRef } from "react";
import { IconButton } from "./IconButton";

type Props = { title: string; onClose(): void; className?: string; children: ReactNode };

export function Dialog({ title, onClose, className = "", children }: Props) {
    const dialog = useRef<HTMLDialogElement>(null);
    const heading = useId();
    useLayoutEffect(() => {
        const element = dialog.current;
        element?.showModal();
        element?.querySelector<HTMLElement>("input, textarea")?.focus();
        return () => element?.close();
    }, []);
    return (
        <dialog
            ref={dialog}
            className={`dialog ${className}`}
            aria-labelledby={heading}
            closedby="any"
            onCancel={onClose}
        >
            <div className="row">
                <h2 id={heading} className="grow">
                    {title}
                </h2>
                <IconButton icon={X} label="Close" onClick={onClose} />
            </div>
            {children}
        </dialog>
    );
}
