// A button that opens a small panel beside itself. The browser closes it on Escape or a click away.
import {
    type ComponentProps,
    type ReactNode,
    useId,
    useLayoutEffect,
    useRef,
    useState,
} from "react";

const WIDTH = 250;
const MARGIN = 6;

type Props = Omit<ComponentProps<"button">, "children"> & {
    label: ReactNode;
    children(close: () => void): ReactNode;
};

function place(panel: HTMLElement, anchor: DOMRect): void {
    const below = anchor.top < innerHeight / 2;
    panel.style.left = `${Math.max(MARGIN, Math.min(anchor.left, innerWidth - WIDTH - MARGIN))}px`;
    panel.style.top = below ? `${anchor.bottom + MARGIN}px` : "";
    panel.style.bottom = below ? "" : `${innerHeight - anchor.top + MARGIN}px`;
}

export function Menu({ label, className = "button", children, ...rest }: Props) {
    const id = useId();
    const button = useRef<HTMLButtonElement>(null);
    const panel = useRef<HTMLDivElement>(null);
    const [open, setOpen] = useState(false);
    useLayoutEffect(() => {
        if (open) {
            panel.current?.querySelector<HTMLElement>("input, a, button")?.focus();
        }
    }, [open]);
    return (
        <>
            <button ref={button} type="button" className={className} popoverTarget={id} {...rest}>
                {label}
            </button>
            <div
                ref={panel}
                id={id}
                className="menu"
                popover="auto"
                onBeforeToggle={({ currentTarget }) =>
                    button.current && place(currentTarget, button.current.getBoundingClientRect())
                }
                onToggle={({ newState }) => setOpen(newState === "open")}
            >
                {open && children(() => panel.current?.hidePopover())}
            </div>
        </>
    );
}
