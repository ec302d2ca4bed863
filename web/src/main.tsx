// Starts the studio's pages.
import "./styles/tokens.css";
import "./styles/base.css";
import "./styles/controls.css";
import { QueryClientProvider } from "@tanstack/react-query";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { queryClient } from "./api/queries";
import { App } from "./shell/App";
import { Toasts } from "./ui/toasts";

createRoot(document.getElementById("root") ?? document.body).render(
    <StrictMode>
        <QueryClientProvider client={queryClient}>
            <App />
            <Toasts />
        </QueryClientProvider>
    </StrictMode>,
);
