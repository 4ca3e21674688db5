import { lazy } from "../lazy.js";
import { t } from "../text.js";
import { button } from "./controls.js";

const sheet = lazy(() => import("./help-sheet.js"));

/**
 * @param {Game} game
 * @param {string} kind
 */
export const helpButton = (game, kind) =>
  button(t("help.title"), async () => (await sheet.load()).howToPlay(game), { icon: "help", kind });
