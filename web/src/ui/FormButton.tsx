// A button that opens a form in a dialog, which closes once the form is accepted.
import type { LucideIcon } from "lucide-react";
import { type ComponentProps, useState } from "react";
import { Button } from "./Button";
import { Dialog } from "./Dialog";
import { Form } from "./Form";

type Props = ComponentProps<typeof Form> & {
    label: string;
    title?: string;
    icon?: LucideIcon;
    quiet?: boolean;
};

export function FormButton({ label, title = label, icon, quiet, onSubmit, ...form }: Props) {
    const [open, setOpen] = useState(false);
    const close = () => setOpen(false);
    return (
        <>
            <Button icon={icon} look={quiet ? "quiet" : undefined} onClick={() => setOpen(true)}>
                {label}
            </Button>
            {open && (
                <Dialog title={title} onClose={close}>
                    <Form {...form} onSubmit={(...fields) => onSubmit(...fields).then(close)} />
                </Dialog>
            )}
        </>
    );
}
