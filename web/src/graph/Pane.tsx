// A column at one side of the graph, whose width can be dragged and is remembered.
import type { ReactNode } from "react";
import { useStored } from "../ui/storage";

const NARROWEST = 160;
const WIDEST = 900;
const KEY_STEP = 24;

type Props = { name: string; side: "left" | "right"; width: number; children: ReactNode };

export function Pane({ name, side, width: usual, children }: Props) {
    const [width = usual, setWidth] = useStored<number>(`graph.width.${name}`);
    const grow = (rightwards: number) => {
        const wanted = width + (side === "left" ? rightwards : -rightwards);
        setWidth(Math.min(WIDEST, Math.max(NARROWEST, wanted)));
    };
    return (
        <section className={`pane ${side}`} style={{ width }} aria-label={name}>
            {children}
            <hr
                tabIndex={0}
                aria-label={`Resize: ${name}`}
                aria-orientation="vertical"
                aria-valuenow={width}
                aria-valuemin={NARROWEST}
                aria-valuemax={WIDEST}
                onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
                onPointerMove={({ currentTarget, pointerId, clientX }) => {
                    if (currentTarget.hasPointerCapture(pointerId)) {
                        const { x, width: thickness } = currentTarget.getBoundingClientRect();
                        grow(clientX - x - thickness / 2);
                    }
                }}
                onKeyDown={({ key }) =>
                    grow(key === "ArrowRight" ? KEY_STEP : key === "ArrowLeft" ? -KEY_STEP : 0)
                }
            />
        </section>
    );
}
