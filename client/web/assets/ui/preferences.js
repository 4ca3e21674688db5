import { h } from "../draw/dom.js";
import { canVibrate, savedSound, savedVibration } from "../feedback.js";
import { games } from "../games/registry.js";
import { t } from "../text.js";
import { button, toggle } from "./controls.js";
import { openDialog } from "./dialog.js";

const allFields = () => [
  toggle(t("preferences.sound"), savedSound.get(), savedSound.set),
  canVibrate() && toggle(t("preferences.vibration"), savedVibration.get(), savedVibration.set),
  Object.values(games).map((game) => game.preferences && [h("h3", {}, t(`${game.name}.name`)), game.preferences()]),
];

/** @param {string} kind */
export const preferencesButton = (kind) =>
  button(t("preferences.title"), () => void openDialog(t("preferences.title"), allFields), { icon: "sliders", kind });
