// The recording view: one line at a time, large enough to read from behind a microphone.
import { ArrowLeft, ArrowRight, MicOff } from "lucide-react";
import { useEffect, useEffectEvent } from "react";
import type { Line } from "../api/types";
import { Reading } from "../line/Reading";
import type { Lines } from "../table/useLines";
import { Button } from "../ui/Button";
import { Empty } from "../ui/Empty";
import { number } from "../ui/format";
import { useKeys } from "../ui/keys";
import { Speaker } from "../ui/Speaker";
import { Marks } from "./Marks";
import { play } from "./player";
import { Takes, voicesOf } from "./Takes";

export const spokenWords = (line: Line): string => line.translation?.text || line.text;

export function Booth({ lines, voice }: { lines: Lines; voice?: string }) {
    const { total, index, openId, isStale } = lines;
    const line = openId ? lines.opened.data : undefined;
    const audio = line && voicesOf(line, voice)[0]?.audio;
    const next = () => lines.step(1);
    const previous = () => lines.step(-1);
    useKeys({
        ArrowRight: next,
        j: next,
        ArrowLeft: previous,
        k: previous,
        " ": audio ? () => play(audio) : undefined,
    });

    const needsStart =
        !!total && !isStale && (!openId || (!!line && voicesOf(line, voice).length === 0));
    const start = useEffectEvent(() => lines.moveTo(0, true));
    useEffect(() => {
        if (needsStart) {
            void start();
        }
    }, [needsStart]);

    if (!line) {
        return total === 0 && <Empty icon={MicOff} title="No lines match" />;
    }
    return (
        <>
            <div className="scroll">
                <div className="sheet stack booth">
                    <h2 className="row">
                        <Speaker {...line} />
                        <span className="muted clip">{line.section}</span>
                    </h2>
                    <div aria-live="polite">
                        <Reading line={line} words={spokenWords(line)} />
                    </div>
                    <Marks line={line} only={voice} />
                    <Takes line={line} only={voice} />
                </div>
            </div>
            <div className="row booth-steps">
                <Button icon={ArrowLeft} onClick={previous}>
                    Previous
                </Button>
                <span className="grow muted">
                    {index === undefined || lines.hasLeft
                        ? `${number(total ?? 0)} in the list`
                        : `${number(index + 1)} of ${number(total ?? 0)}`}
                </span>
                <Button onClick={next}>
                    Next <ArrowRight />
                </Button>
            </div>
        </>
    );
}
