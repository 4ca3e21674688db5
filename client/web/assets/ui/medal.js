// The goals of a standard puzzle: bronze, silver and gold.

import { h } from "../draw/dom.js";
import { medalsOf } from "../games/registry.js";
import { textOf, timeText } from "../text.js";

const t = textOf("round");

const METALS = /** @type {const} */ (["bronze", "silver", "gold"]);

/** @typedef {{ game: string, category: string }} Puzzle */

/** How many of a puzzle's goals a time meets. @param {Puzzle} puzzle @param {number} ms 0 for none */
const goalsMet = (puzzle, ms) => medalsOf(puzzle)?.filter((seconds) => ms > 0 && ms <= seconds * 1000).length ?? 0;

/** @param {(typeof METALS)[number]} metal */
const badge = (metal) => h("span", { class: `medal ${metal}` }, t(`medal.${metal}`));

/** The medal that a time earns, if any. @param {Puzzle} puzzle @param {number} ms */
export const medal = (puzzle, ms) => goalsMet(puzzle, ms) > 0 && badge(METALS[goalsMet(puzzle, ms) - 1]);

/** The medal after the one that a best time has earned, if there is one. @param {Puzzle} puzzle @param {number} bestMs 0 for none */
export function nextGoal(puzzle, bestMs) {
  const met = goalsMet(puzzle, bestMs);
  const seconds = medalsOf(puzzle)?.[met];
  return (
    Boolean(seconds) &&
    h("p", { class: "goal" }, t("medal.next", { time: timeText((seconds ?? 0) * 1000, 0) }), " ", badge(METALS[met]))
  );
}
