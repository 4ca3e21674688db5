import { changed } from "./changes.js";
import { saved } from "./saved.js";

const chosen = saved("theme", "");
const systemDark = matchMedia("(prefers-color-scheme: dark)");

export let theme = "";

function apply() {
  theme = chosen.get() || (systemDark.matches ? "dark" : "light");
  document.documentElement.dataset.theme = theme;
  changed();
}

/** Switching back to the system's theme follows the system again. */
export function switchTheme() {
  const next = theme === "dark" ? "light" : "dark";
  chosen.set((next === "dark") === systemDark.matches ? "" : next);
  apply();
}

systemDark.addEventListener("change", apply);
apply();
