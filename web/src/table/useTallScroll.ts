// Scrolling through more rows than a browser lets an element be tall for.
//
// The element's height is capped, and an offset makes up the rest. The wheel, keys and touch move
// the rows pixel for pixel and leave the offset alone; a drag of the scroll bar sets it in
// proportion. Once scrolling rests, the scroll bar is moved to where it belongs.
import { useCallback, useLayoutEffect, useRef, useState } from "react";

// Chromium stops at 2^25 device pixels, which is 8.4 million on the densest screens.
const MOST_PIXELS = 6_000_000;
// This much at each end has a constant offset, so the first and last rows arrive without a jump.
const EDGE_PIXELS = 100_000;
const JUMP_PIXELS = 3000;
const REST_MILLISECONDS = 200;
const SPARE_ROWS = 8;

const share = (position: number, range: number) =>
    Math.min(1, Math.max(0, (position - EDGE_PIXELS) / Math.max(1, range - 2 * EDGE_PIXELS)));

export function useTallScroll(count: number, rowHeight: number) {
    const [element, ref] = useState<HTMLElement | null>(null);
    const [view, setView] = useState({ row: 0, rows: 20, offset: 0 });
    const last = useRef({ scrollTop: 0, offset: 0 });
    const height = Math.min(count * rowHeight, MOST_PIXELS);
    const excess = count * rowHeight - height;

    const show = useCallback(
        (scroller: HTMLElement, offset: number) => {
            last.current = { scrollTop: scroller.scrollTop, offset };
            const row = Math.floor((scroller.scrollTop + offset) / rowHeight);
            const rows = Math.ceil(scroller.clientHeight / rowHeight);
            setView((old) =>
                old.row === row && old.rows === rows && old.offset === offset
                    ? old
                    : { row, rows, offset },
            );
        },
        [rowHeight],
    );

    const scrollTo = useCallback(
        (top: number) => {
            if (element) {
                const range = element.scrollHeight - element.clientHeight;
                const offset = Math.round(excess * share(top, range + excess));
                element.scrollTop = top - offset;
                show(element, offset);
            }
        },
        [element, excess, show],
    );

    useLayoutEffect(() => {
        if (!element) {
            return;
        }
        let rest = 0;
        const follow = () => {
            const { scrollTop, scrollHeight, clientHeight } = element;
            const range = scrollHeight - clientHeight;
            const jumped =
                Math.abs(scrollTop - last.current.scrollTop) > JUMP_PIXELS ||
                scrollTop <= 0 ||
                scrollTop >= range - 1;
            const offset = jumped
                ? Math.round(excess * share(scrollTop, range))
                : Math.min(last.current.offset, excess);
            show(element, offset);
            clearTimeout(rest);
            if (excess > 0 && !jumped) {
                rest = window.setTimeout(
                    () => scrollTo(element.scrollTop + last.current.offset),
                    REST_MILLISECONDS,
                );
            }
        };
        const resizes = new ResizeObserver(follow);
        resizes.observe(element);
        element.addEventListener("scroll", follow, { passive: true });
        return () => {
            clearTimeout(rest);
            resizes.disconnect();
            element.removeEventListener("scroll", follow);
        };
    }, [element, excess, show, scrollTo]);

    /** Scrolls as little as shows this row and its neighbour. */
    function reveal(row: number) {
        if (element) {
            const top = element.scrollTop + last.current.offset;
            const lowest = (row + 3) * rowHeight - element.clientHeight;
            scrollTo(Math.max(0, Math.min(Math.max(top, lowest), (row - 1) * rowHeight)));
        }
    }

    const end = Math.min(count, view.row + view.rows + SPARE_ROWS);
    const first = Math.min(end, Math.max(0, view.row - SPARE_ROWS));
    return {
        ref,
        height,
        first,
        end,
        rows: view.rows,
        top: first * rowHeight - view.offset,
        reveal,
        scrollTo,
    };
}
