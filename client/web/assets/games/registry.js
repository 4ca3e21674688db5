// How shared code finds a game. Games import shared code, so shared code cannot import them: main.js registers them here.
import { savedValue } from "../browser-storage.js";
import { t } from "../text.js";

/** The games by name. It is empty while modules are being loaded, so read it inside functions. @type {Record<string, Game>} */
export const games = {};

/** @param {Game[]} list */
export function registerGames(list) {
  for (const game of list) games[game.name] = game;
}

/** The game that a screen opens on when the player has chosen none. */
export const firstGame = () => Object.values(games)[0];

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

/** The times of a category's medals, if it is a standard one. @param {{ game: string, category: string }} entry */
export const medalsOf = ({ game, category }) =>
  games[game]?.categories.includes(category) ? games[game].medals?.(category) : undefined;

/** The game's practice mode, if this room is a practice room. @param {wire.Room} room */
export function practiceIn(room) {
  const practice = games[room.game]?.practice;
  return practice?.isIn(room) ? practice : undefined;
}
