import { savedValue } from "./browser-storage.js";
import { effect, signal } from "./draw/signal.js";

/** "light", "dark", or "" to follow the system. */
export const savedTheme = savedValue("theme", "");
const systemDark = matchMedia("(prefers-color-scheme: dark)");
const system = signal(systemDark.matches ? "dark" : "light");
systemDark.addEventListener("change", ({ matches }) => system.set(matches ? "dark" : "light"));

export const theme = () => savedTheme.get() || system.get();

effect(() => {
  document.documentElement.dataset.theme = theme();
});
