// The initials of the characters who have got as far as a row.
import { speakerColour } from "../../ui/colours";

export function Standing({ actors }: { actors: string[] }) {
    return (
        <span className="standing">
            {actors.map((name) => (
                <b
                    key={name}
                    role="img"
                    aria-label={`${name} is here`}
                    title={`${name} is here`}
                    style={{ background: speakerColour(name) }}
                >
                    {[...name][0]}
                </b>
            ))}
        </span>
    );
}
