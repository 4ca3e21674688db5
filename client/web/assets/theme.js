import { savedValue } from "./browser-storage.js";
import { effect, signal } from "./draw/signal.js";

const chosen = savedValue("theme", "");
const systemDark = matchMedia("(prefers-color-scheme: dark)");
const system = signal(systemDark.matches ? "dark" : "light");
systemDark.addEventListener("change", ({ matches }) => system.set(matches ? "dark" : "light"));

export const theme = () => chosen.get() || system.get();

/** Switching back to the system's theme follows the system again. */
export function switchTheme() {
  const next = theme() === "dark" ? "light" : "dark";
  chosen.set(next === system.get() ? "" : next);
}

effect(() => {
  document.documentElement.dataset.theme = theme();
});
