// The one list of games, in the order in which the page shows them. Only main.js imports it.
import { maze } from "./maze/game.js";
import { mines } from "./mines/game.js";

/** @type {Game[]} */
export const allGames = [mines, maze];
