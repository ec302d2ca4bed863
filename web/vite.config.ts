// Builds the pages. `npm run dev` serves them with hot reload, in front of a running studio.
import { defineConfig } from "vite";

const studio = process.env.WILCO_STUDIO ?? "http://localhost:7350";

export default defineConfig({
    build: {
        rolldownOptions: {
            // Libraries mark files "use client" for server rendering, which the studio has none of.
            onLog: (level, log, report) => {
                if (log.code !== "MODULE_LEVEL_DIRECTIVE") {
                    report(level, log);
                }
            },
        },
    },
    server: {
        proxy: { "/api/v1": { target: studio } },
    },
});
