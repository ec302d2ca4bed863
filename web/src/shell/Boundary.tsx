// Keeps the shell up when a page throws, or its code cannot be fetched after an upgrade.
import { CircleAlert } from "lucide-react";
import { Component, type ReactNode } from "react";
import { sentence } from "../api/client";
import { Button } from "../ui/Button";
import { Empty } from "../ui/Empty";

export class Boundary extends Component<{ children: ReactNode }, { error?: unknown }> {
    state: { error?: unknown } = {};

    static getDerivedStateFromError(error: unknown) {
        return { error };
    }

    render() {
        return this.state.error ? (
            <Empty icon={CircleAlert} title="This page stopped working">
                <p>{sentence(this.state.error)}</p>
                <Button onClick={() => location.reload()}>Reload</Button>
            </Empty>
        ) : (
            this.props.children
        );
    }
}
