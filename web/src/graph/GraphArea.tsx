// The story as a graph: everything under /graph. It is loaded only when someone goes there.

import { Page } from "../shell/Page";
import { useStudio } from "../shell/studio";

export default function GraphArea() {
    return (
        <Page title="Graph">
            <ul className="sheet">
                {useStudio().story.sections.map(({ name }) => (
                    <li key={name}>{name}</li>
                ))}
            </ul>
        </Page>
    );
}
