import { savedValue } from "../browser-storage.js";
import { t } from "../text.js";
import { maze } from "./maze/game.js";
import { mines } from "./mines/game.js";

/** @type {Record<string, Game>} */
export const games = { mines, maze };

/** The options that this browser last chose for a game. @param {Game} game */
export const savedOptions = (game) => savedValue(`options.${game.name}`, game.defaults);

/** @param {wire.Settings} settings */
export function describe({ game = "", puzzle }) {
  return `${t(`${games[game].name}.name`)} · ${games[game].describe(puzzle)}`;
}

/** @param {{ game: string, category: string }} entry */
export function categoryName({ game, category }) {
  return games[game] ? `${t(`${games[game].name}.name`)} · ${games[game].describeCategory(category)}` : category;
}
