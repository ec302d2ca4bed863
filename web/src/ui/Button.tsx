// A button with words on it, and perhaps an icon and its key.
import type { LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";

type Props = ComponentProps<"button"> & {
    icon?: LucideIcon;
    look?: "primary" | "quiet" | "danger";
    shortcut?: string;
};

export function Button({ icon: Icon, look, shortcut, className = "", children, ...rest }: Props) {
    return (
        <button type="button" className={`button ${look ?? ""} ${className}`} {...rest}>
            {Icon && <Icon />}
            {children}
            {shortcut && <kbd aria-hidden>{shortcut}</kbd>}
        </button>
    );
}
