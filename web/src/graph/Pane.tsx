// A column at one side of the graph, whose width can be dragged and is remembered.
import { PanelLeft } from "lucide-react";
import type { ReactNode } from "react";
import { useIsPhone } from "../ui/hooks";
import { IconButton } from "../ui/IconButton";
import { useStored } from "../ui/storage";
import { createStore } from "../ui/store";

const NARROWEST = 160;
const WIDEST = 900;
const KEY_STEP = 24;

// On a phone the left pane covers the view, and only until something in it is chosen.
const drawer = createStore(false);

function useLeftPane(): [boolean, (shown: boolean) => void] {
    const [shown = true, setShown] = useStored<boolean>("graph.list");
    const isDrawn = drawer.use();
    return useIsPhone() ? [isDrawn, drawer.set] : [shown, setShown];
}

export function LeftPaneButton() {
    const [shown, setShown] = useLeftPane();
    return (
        <IconButton
            icon={PanelLeft}
            className="list-button"
            label={shown ? "Hide the list" : "Show the list"}
            onClick={() => setShown(!shown)}
        />
    );
}

type Props = { name: string; side: "left" | "right"; width: number; children: ReactNode };

export function Pane({ name, side, width: usual, children }: Props) {
    const [width = usual, setWidth] = useStored<number>(`graph.width.${name}`);
    const grow = (rightwards: number) => {
        const wanted = width + (side === "left" ? rightwards : -rightwards);
        setWidth(Math.min(WIDEST, Math.max(NARROWEST, wanted)));
    };
    const isShown = useLeftPane()[0] || side === "right";
    return (
        <section
            className={`pane ${side}`}
            style={{ width }}
            aria-label={name}
            hidden={!isShown}
            onClickCapture={({ target }) =>
                (target as Element).closest(".twig, .nav-item") && drawer.set(false)
            }
        >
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
