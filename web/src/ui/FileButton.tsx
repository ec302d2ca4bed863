// Two ways to be given a file: a button that asks for one, and a place to drop one.
import { type ComponentProps, type DragEvent, useRef, useState } from "react";
import { Button } from "./Button";

type Props = ComponentProps<typeof Button> & { accept: string; onFile(file: File): void };

export function FileButton({ accept, onFile, ...rest }: Props) {
    const input = useRef<HTMLInputElement>(null);
    return (
        <>
            <Button onClick={() => input.current?.click()} {...rest} />
            <input
                ref={input}
                type="file"
                hidden
                accept={accept}
                onChange={({ target }) => {
                    const file = target.files?.[0];
                    target.value = "";
                    if (file) {
                        onFile(file);
                    }
                }}
            />
        </>
    );
}

/** Spread the result on the element that takes the drop. */
export function useDrop(onFile: ((file: File) => void) | undefined) {
    const [over, setOver] = useState(false);
    const claim = (event: DragEvent, isOver: boolean) => {
        const wanted = !!onFile && event.dataTransfer.types.includes("Files");
        if (wanted) {
            event.preventDefault();
            event.stopPropagation();
            setOver(isOver);
        }
        return wanted;
    };
    return {
        "data-dropping": over || undefined,
        onDragOver: (event: DragEvent) => claim(event, true),
        onDragLeave: () => setOver(false),
        onDrop: (event: DragEvent) => {
            const file = event.dataTransfer.files[0];
            if (claim(event, false) && file) {
                onFile?.(file);
            }
        },
    };
}
