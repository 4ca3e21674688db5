// The rest of a review: more figures, and the moments that are worth another look.

import { linkTo } from "../../address.js";
import { h } from "../../draw/dom.js";
import { textOf, timeText, tOr } from "../../text.js";
import { figures } from "../../ui/figures.js";
import { hintText } from "./hint.js";
import { chanceText } from "./review.js";

const t = textOf("mines", "learn");

/** @typedef {{ at: number, ms: number, cell: number, chance?: number, pattern: string, hint: wire.Hint }} Moment */

/**
 * @typedef {object} MoreReview what the server sends beside wire.MinesReview
 * @property {number} openings
 * @property {number} islands
 * @property {number} zini
 * @property {number} opens
 * @property {number} marks
 * @property {number} chords
 * @property {number} wasted
 * @property {boolean} noFlags
 * @property {number} guessCount
 * @property {Moment[]} guesses
 * @property {Moment[]} pauses
 */

/** @param {Moment} moment */
const momentText = ({ chance, ms }) =>
  chance ? t("review.guessed", { chance: chanceText(chance) }) : t("review.paused", { time: timeText(ms, 1) });

/**
 * @param {Moment} moment
 * @param {(moment: Moment) => string} pathTo its place in the replay
 */
function row(moment, pathTo) {
  const { at, pattern } = moment;
  return h(
    "li",
    {},
    h("span", {}, momentText(moment)),
    h("a", linkTo(pathTo(moment)), t("review.from", { time: timeText(at, 1) })),
    h("a", linkTo(`learn/${pattern}`), t("review.drill", { pattern: tOr(`learn.${pattern}`, pattern) })),
  );
}

/**
 * @param {MoreReview} review
 * @param {ReviewPlace} place
 */
export function moreReview(review, { pathTo, open }) {
  const { guesses, guessCount, pauses } = review;
  if (!guesses) return undefined; // from an older node
  const counts = /** @type {const} */ (["openings", "islands", "zini", "wasted", "opens", "marks", "chords"]);
  const listed = [...guesses, ...pauses];
  return h(
    "details",
    { class: "more-review", open },
    h(
      "summary",
      {},
      listed.length > 0 ? t("review.more", { guesses: guessCount, pauses: pauses.length }) : t("review.more.none"),
    ),
    listed.length > 0 &&
      h(
        "ul",
        { class: "moments" },
        listed.map((moment) => row(moment, pathTo)),
      ),
    figures([
      ...counts.map((name) => /** @type {[string, string]} */ ([t(`review.${name}`), String(review[name])])),
      [t("review.style"), t(review.noFlags ? "run.noFlags" : "review.flags")],
    ]),
    h("p", { class: "aside" }, t("review.terms")),
  );
}

/**
 * What to point out in a replay that has stopped at one of a review's moments.
 *
 * @param {MoreReview} review
 * @param {number} at
 * @param {number} cell
 * @returns {Picture["lit"]}
 */
export function momentAt({ guesses = [], pauses = [] }, at, cell) {
  const moment = [...guesses, ...pauses].find((moment) => moment.at === at && moment.cell === cell);
  if (!moment) return undefined;
  const note = `${momentText(moment)} ${t("review.ringed")} ${hintText(moment.hint)}`;
  return { hint: moment.hint, click: { action: "reveal", cell }, note };
}
