// What the studio says, as a sentence, with its `names` set as code.
import { sentence } from "../api/client";
import { keyed } from "./keyed";

export function Message({ text }: { text: string }) {
    return keyed(sentence(text).split(/`([^`]+)`/)).map(([place, part]) =>
        place % 2 ? <code key={place}>{part}</code> : part,
    );
}
