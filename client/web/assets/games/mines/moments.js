// The rest of a review: more figures, and the moments that are worth another look.

import { linkTo } from "../../address.js";
import { h } from "../../draw/dom.js";
import { textOf, timeText } from "../../text.js";
import { figures } from "../../ui/figures.js";
import { explainLoss, lessonLink, lossOf, proofText, reasonText, wayOn } from "./explain.js";
import { chanceText } from "./figures.js";

export { explainLoss, lossOf };

const t = textOf("review");

/** @param {wire.MinesMoment} moment */
const momentText = ({ chance, ms }) =>
  chance ? t("review.guessed", { chance: chanceText(chance) }) : t("review.paused", { time: timeText(ms, 1) });

/**
 * @param {string} text
 * @param {wire.MinesMoment | wire.MinesLoss} moment
 * @param {ReviewPlace["pathTo"]} pathTo its place in the replay
 */
function row(text, moment, pathTo) {
  const { at, pattern } = moment;
  return h(
    "li",
    {},
    h("span", {}, text),
    h("a", linkTo(pathTo(moment)), t("review.from", { time: timeText(at, 1) })),
    pattern && lessonLink(pattern),
  );
}

/**
 * @param {wire.MinesReview} review
 * @param {ReviewPlace} place
 */
export function moreReview(review, { pathTo, open }) {
  const { guesses, guessCount, pauses } = review;
  const loss = lossOf(review);

  const counts = /** @type {const} */ (["openings", "islands", "zini", "wasted", "opens", "marks", "chords"]);
  const listed = [...guesses, ...pauses];
  // A guess that lost is listed once, as the loss.
  const others = listed.filter(({ at, cell, chance }) => !(chance && at === loss?.at && cell === loss.cell));
  return h(
    "details",
    { class: "more-review", open },
    h(
      "summary",
      {},
      listed.length > 0 ? t("review.more", { guesses: guessCount, pauses: pauses.length }) : t("review.more.none"),
    ),
    (loss || listed.length > 0) &&
      h(
        "ul",
        { class: "moments" },
        loss && row(reasonText(loss), loss, pathTo),
        others.map((moment) => row(momentText(moment), moment, pathTo)),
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
 * @param {wire.MinesReview} review
 * @param {number} at
 * @param {number} cell
 * @returns {import("./hint.js").Lit | undefined}
 */
export function momentAt(review, at, cell) {
  const [{ guesses, pauses }, loss] = [review, lossOf(review)];
  if (loss?.at === at && loss.cell === cell) return { ...explainLoss(loss, true), faces: loss.faces };
  const moment = [...guesses, ...pauses].find((moment) => moment.at === at && moment.cell === cell);
  if (!moment?.proof) return undefined;
  const proof = wayOn(moment.proof);
  const note = `${momentText(moment)} ${t("review.ringed")} ${proofText(proof)}`;
  // The replay's own board may be further on, since several moves can have the same time.
  return { faces: moment.faces, hint: proof, mines: proof.mines, click: moment.move, note };
}
