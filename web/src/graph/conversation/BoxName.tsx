// The name of a conversation or a node, which can be typed over.
import { useRef, useState } from "react";
import { useLocation } from "wouter";
import { sentence } from "../../api/client";
import { boxAddress } from "../addresses";
import { edit } from "../edits";
import type { Box } from "../types";
import { renaming } from "./useCommands";

const select = (input: HTMLInputElement | null) => {
    input?.focus({ preventScroll: true });
    input?.select();
};

export function BoxName({ box, editable }: { box: Box; editable: boolean }) {
    const isOpen = renaming.use() === box.id && editable;
    return isOpen ? (
        <NameField box={box} />
    ) : (
        <h2
            className="grow clip"
            title={editable ? "Double-click or F2 to rename" : undefined}
            onDoubleClick={() => renaming.set(box.id)}
        >
            {box.row.name}
        </h2>
    );
}

function NameField({ box: { id, file, row } }: { box: Box }) {
    const [refusal, setRefusal] = useState("");
    const [, navigate] = useLocation();
    const sent = useRef(row.name);
    const close = () => renaming.get() === id && renaming.set(undefined);
    async function rename(name: string) {
        if (name === row.name) {
            close();
        } else if (name !== sent.current) {
            sent.current = name;
            const key = await edit({ action: "rename", file, key: row.key, name });
            close();
            if (row.kind === "conversation" && key) {
                navigate(boxAddress(key), { replace: true });
            }
        }
    }
    const submit = (name: string) => rename(name).catch((error) => setRefusal(sentence(error)));
    return (
        <div className="grow nodrag nokey">
            <input
                ref={select}
                aria-label="Name"
                aria-invalid={refusal !== ""}
                defaultValue={row.name}
                onBlur={({ target }) => submit(target.value)}
                onKeyDown={({ key, currentTarget }) => {
                    if (key === "Enter") {
                        void submit(currentTarget.value);
                    } else if (key === "Escape") {
                        sent.current = currentTarget.value;
                        close();
                    }
                }}
            />
            {refusal && (
                <p className="finding error" role="alert">
                    {refusal}
                </p>
            )}
        </div>
    );
}
