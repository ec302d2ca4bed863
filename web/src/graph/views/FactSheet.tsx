// Who sets a fact, and who reads it.
import { route, sentence } from "../../api/client";
import { useApi } from "../../api/queries";
import type { Box, Use } from "../types";
import { Declaration } from "./Declaration";
import { Uses } from "./Uses";

type Reply = { declaration?: Box; set: Use[]; read: Use[] };

export function FactSheet({ fact }: { fact: string }) {
    const { data, error } = useApi<Reply>(route`/graph/facts/${fact}`);
    return (
        <div className="column">
            <h2>{fact}</h2>
            {error && <p className="notice bad">{sentence(error)}</p>}
            {data?.declaration && <Declaration box={data.declaration} />}
            {data && <Uses title="Set by" uses={data.set} none="No script sets it." />}
            {data && <Uses title="Read by" uses={data.read} none="No script reads it." />}
        </div>
    );
}
