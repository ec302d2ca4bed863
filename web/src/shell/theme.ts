// Light, dark, or as the system has it.
import { useLayoutEffect } from "react";
import { useStored } from "../ui/storage";

export type Theme = "system" | "light" | "dark";

export function useTheme(): [Theme, (theme: Theme) => void] {
    const [theme = "system", setTheme] = useStored<Theme>("theme");
    useLayoutEffect(() => {
        document.documentElement.dataset.theme = theme;
    }, [theme]);
    return [theme, setTheme];
}
