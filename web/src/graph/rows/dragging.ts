// Drags rows to another place: between two others, under a choice, or into another box.
import type { PointerEvent as Press } from "react";
import { moveRows, pick, picked, type Target } from "./picking";
import { holdsRows, shownBoxes, standingOf } from "./shown";

const LEAST_DRAG = 6;

/** `element` shows where they would go. */
type Drop = Target & { element: HTMLElement };

function dropOnRow(element: HTMLElement, y: number): Drop | undefined {
    const { file = "", key = "" } = element.querySelector<HTMLElement>("[data-key]")?.dataset ?? {};
    const { box, row } = standingOf(file, key) ?? {};
    if (!row || box?.locked || element.closest("li.picked")) {
        return undefined;
    }
    const { top, height } = element.getBoundingClientRect();
    const share = (y - top) / height;
    const isInside = holdsRows(row.script) && share > 0.25 && (share < 0.75 || !!row.rows);
    return { file, key, place: isInside ? "inside" : share < 0.5 ? "before" : "after", element };
}

function dropAt({ clientX, clientY }: PointerEvent): Drop | undefined {
    const under = document.elementFromPoint(clientX, clientY);
    const line = under?.closest<HTMLElement>(".rows .row-line");
    if (line) {
        return dropOnRow(line, clientY);
    }
    const element = under?.closest<HTMLElement>(".box");
    const { id, file } = element?.closest<HTMLElement>("[data-id]")?.dataset ?? {};
    const box = shownBoxes().find((one) => one.id === id && (file ?? one.file) === one.file);
    return element && box && !box.locked
        ? { file: box.file, key: box.row.key, place: "inside", element }
        : undefined;
}

/** A press on a selected row drags all that are selected. A finger scrolls instead. */
export function dragRows(press: Press, file: string, key: string): void {
    if (press.button !== 0 || press.pointerType === "touch") {
        return;
    }
    const done = new AbortController();
    let drop: Drop | undefined;
    let isDragging = false;
    function show(next?: Drop) {
        drop?.element.removeAttribute("data-drop");
        drop = next;
        drop?.element.setAttribute("data-drop", drop.place);
    }
    function move(event: PointerEvent) {
        const way = Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY);
        if (!isDragging && way >= LEAST_DRAG) {
            isDragging = true;
            document.body.classList.add("dragging-rows");
            if (picked.get()?.file !== file || !picked.get()?.keys.includes(key)) {
                pick(file, [key]);
            }
        } else if (isDragging) {
            show(dropAt(event));
        }
    }
    function stop() {
        show(undefined);
        document.body.classList.remove("dragging-rows");
        done.abort();
    }
    function release(event: PointerEvent) {
        const [rows, target] = [picked.get(), isDragging ? dropAt(event) : undefined];
        stop();
        if (isDragging) {
            // The click that ends a drag must not open the row.
            const options = { capture: true, signal: AbortSignal.timeout(0) };
            addEventListener("click", (click) => click.stopPropagation(), options);
        }
        if (rows && target) {
            void moveRows(rows, target);
        }
    }
    addEventListener("pointermove", move, done);
    addEventListener("pointerup", release, done);
    addEventListener("pointercancel", stop, done);
    addEventListener("keydown", ({ key: name }) => name === "Escape" && stop(), done);
}
