// One event's rules, in the order that they would win; or without an event, the `when` rules.
import { Plus } from "lucide-react";
import { useState } from "react";
import { Link } from "wouter";
import { sentence } from "../../api/client";
import { useApi } from "../../api/queries";
import { useCan } from "../../shell/studio";
import { Button } from "../../ui/Button";
import { factAddress } from "../addresses";
import { editOrSay } from "../edits";
import { useRowInSight } from "../jumps";
import { Card } from "../rows/Card";
import { openDraft } from "../rows/drafts";
import { cursor, defaultScript, flatten, useTree } from "../story";
import type { Box, Use } from "../types";
import { Declaration } from "./Declaration";
import { Uses } from "./Uses";

const PAGE = 50;

type Reply = { declaration?: Box; rules: Box[]; raised: Use[]; heard: Use[] };

/** A test, with each fact in it a link to its uses. */
function Test({ test, facts }: { test: string; facts: Set<string> }) {
    const parts = [...test.matchAll(/[\p{L}\p{N}_.]+|[^\p{L}\p{N}_.]+/gu)];
    return (
        <span className="chip test">
            {parts.map(({ 0: part, index }) => {
                const fact = [part, part.split(".").at(-1) ?? ""].find((name) => facts.has(name));
                return fact ? (
                    <Link key={index} href={factAddress(fact)}>
                        {part}
                    </Link>
                ) : (
                    part
                );
            })}
        </span>
    );
}

export function RuleSheet({ event }: { event?: string }) {
    const { data, error } = useApi<Reply>("/graph/rules", { event });
    const tree = useTree();
    const can = useCan();
    const [asked, setShown] = useState(PAGE);
    const rules = data?.rules ?? [];
    const at = cursor.use();
    const wanted = rules.findIndex(
        ({ file, row }) => file === at?.file && flatten(row).some(({ line }) => line === at.line),
    );
    const shown = Math.max(asked, wanted + 1);
    const view = useRowInSight(data);
    const facts = new Set(tree.names.filter(({ sort }) => sort === "fact").map(({ name }) => name));
    async function add() {
        const file = rules.findLast(({ locked }) => !locked)?.file ?? defaultScript(tree);
        const script = event ? `on ${event}` : "when false";
        const key = await editOrSay({ action: "insert", file, script });
        if (key) {
            setShown(Infinity);
            openDraft({ file, box: key, key, kind: "on", script, was: script });
        }
    }
    return (
        <div className="column" ref={view}>
            <div className="row sheet-title">
                <div className="grow">
                    <h2>{event ?? "When something turns true"}</h2>
                    <p className="muted">
                        {event
                            ? "The first rule whose tests all pass answers. Equal scores take turns."
                            : "Each of these runs whenever its test turns true."}
                    </p>
                </div>
                {can.write && data && (
                    <Button icon={Plus} onClick={add}>
                        Add a rule
                    </Button>
                )}
            </div>
            {error && <p className="notice bad">{sentence(error)}</p>}
            {data?.declaration && <Declaration box={data.declaration} />}
            {rules.slice(0, shown).map((rule) => (
                <div key={rule.file + rule.id} className="ranked">
                    {event && (
                        <p className="score">
                            <b>{rule.score ?? "+"}</b>
                            {rule.score === undefined ? "also" : "score"}
                        </p>
                    )}
                    <Card box={rule}>
                        <p className="tests">
                            {[...new Set(rule.tests)].map((test) => (
                                <Test key={test} test={test} facts={facts} />
                            ))}
                        </p>
                    </Card>
                </div>
            ))}
            {rules.length > shown && (
                <Button onClick={() => setShown(shown + PAGE)}>
                    Show more of the {rules.length} rules
                </Button>
            )}
            {!!data?.heard.length && <Uses title="Also heard by" uses={data.heard} />}
            {event && data && (
                <Uses title="Raised by" uses={data.raised} none="Only the game raises it." />
            )}
        </div>
    );
}
