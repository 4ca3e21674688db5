import { savedValue } from "../browser-storage.js";
import { lazy } from "../lazy.js";
import { t } from "../text.js";
import { button, toggle } from "./controls.js";
import { openDialog } from "./dialog.js";

/** Whether a solo game shows how far the player's best run had come. */
export const savedPace = savedValue("pace", false);

/** Who may watch the player's solo games. */
export const savedAudience = savedValue("audience", "nobody");

export const paceSwitch = () => toggle(t("preferences.pace"), savedPace.get(), savedPace.set);

const sheet = lazy(() => import("./preferences-sheet.js"));

const title = () => t("preferences.title");

async function openPreferences() {
  const { allFields } = await sheet.load();
  openDialog(title, () => allFields(paceSwitch, savedAudience));
}

/** @param {string} kind */
export const preferencesButton = (kind) => button(title(), openPreferences, { icon: "sliders", kind });
