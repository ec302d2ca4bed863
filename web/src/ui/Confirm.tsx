// Asks before doing something that is hard to take back.
import type { ReactNode } from "react";
import { Dialog } from "./Dialog";
import { Form } from "./Form";

type Props = {
    title: string;
    verb: string;
    action(): Promise<unknown>;
    onClose(): void;
    children: ReactNode;
};

export function Confirm({ title, verb, action, onClose, children }: Props) {
    return (
        <Dialog title={title} onClose={onClose}>
            <Form submit={verb} look="danger" onSubmit={() => action().then(onClose)}>
                <p className="muted">{children}</p>
            </Form>
        </Dialog>
    );
}
