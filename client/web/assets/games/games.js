import { redraw } from "../dom.js";
import { saved } from "../saved.js";
import { t } from "../text.js";
import { maze } from "./maze/game.js";
import { mines } from "./mines/game.js";

/** @type {Record<string, Game>} */
export const games = { mines, maze };

/** The options that this browser last chose for a game. @param {Game} game */
export const savedOptions = (game) => saved(`options.${game.name}`, game.defaults);

/** @param {wire.Settings} settings */
export function describe({ game = "", puzzle }) {
  return `${t(`${games[game].name}.name`)} · ${games[game].describe(puzzle)}`;
}

/** @param {{ game: string, category: string }} entry */
export function categoryName({ game, category }) {
  return games[game] ? `${t(`${games[game].name}.name`)} · ${games[game].describeCategory(category)}` : category;
}

/**
 * Shows a game's fields for these options. They are left alone while someone is
 * typing numbers into them, since they already show what was typed.
 *
 * @param {HTMLElement} el
 * @param {Game} game
 * @param {unknown} options
 * @param {(options: unknown) => void} change
 * @param {boolean} challenge
 */
export function redrawFields(el, game, options, change, challenge) {
  const shape = Object.entries(options ?? {})
    .filter(([name, value]) => value && !game.typed.includes(name))
    .sort();
  redraw(el, [game.name, challenge, shape], () => [game.fields(options, change, challenge)]);
}
