// What a review says of a position, together with all that must be drawn for that to be true.

import { linkTo } from "../../address.js";
import { h } from "../../draw/dom.js";
import { textOf, tOr } from "../../text.js";
import { chanceText } from "./figures.js";
import { hintText } from "./hint.js";

const t = textOf("review", "learn");

/** @param {string} pattern */
export const lessonLink = (pattern) =>
  h("a", linkTo(`learn/${pattern}`), t("review.drill", { pattern: tOr(`learn.${pattern}`, pattern) }));

/** @param {(string | false | undefined)[]} parts */
const sentences = (...parts) => parts.filter(Boolean).join(" ");

/**
 * A proof in words, with its mines before the claim that rests on them.
 *
 * @param {wire.MinesProof} proof
 * @param {string} [claim] by default the way on that the proof shows
 */
export const proofText = (proof, claim = hintText(proof)) =>
  sentences(
    proof.mines.length > 0 && t("review.litMines"),
    claim,
    proof.usesTotal && t("review.minesLeft", { left: proof.minesLeft ?? 0 }),
  );

/** The way on from a position. It lights mines only if it proves a cell safe. @param {wire.MinesProof} proof */
export const wayOn = (proof) =>
  proof.kind === "safe" ? proof : { ...proof, because: [], mines: [], usesTotal: false };

/**
 * A review's loss, if it can be explained. A review that an earlier release left in the tab's storage has no proof.
 *
 * @param {{ loss?: wire.MinesLoss } | undefined} review
 */
export const lossOf = (review) => (review?.loss?.proof ? review.loss : undefined);

/** Whether a forced guess was as safe as the best one, to the percent. @param {wire.MinesLoss} loss */
const wasBest = ({ cell, probability, hint }) =>
  chanceText(probability?.[cell] ?? 0) === chanceText(hint.guess?.chance ?? 0);

/** Why a mine was opened, in a sentence that points at nothing on the board. @param {wire.MinesLoss} loss */
export function reasonText(loss) {
  const { reason, probability, cell } = loss;
  const chance = chanceText(probability?.[cell] ?? 0);
  if (reason === "forced") return t(wasBest(loss) ? "review.forced.best" : "review.forced", { chance });
  if (reason === "needless") return t(probability ? "review.needless" : "review.needless.plain", { chance });
  return tOr(`review.${reason}`, t("review.unknown"));
}

/** @param {wire.MinesProof} proof that the cell which was hit held a mine */
function mineText({ because, usesTotal }) {
  if (usesTotal) return t("review.mine.total");
  return t(because.length > 1 ? "review.mine.numbers" : "review.mine.number");
}

/**
 * The losing move's reason, proof and lesson.
 *
 * @param {wire.MinesLoss} loss
 * @param {boolean} drawn whether the board shows the loss's position. If not, nothing is lit and no proof is told.
 * @returns {import("./hint.js").Lit}
 */
export function explainLoss(loss, drawn) {
  const { reason, cell, flag, pattern } = loss;
  const lesson = pattern && [" ", lessonLink(pattern)];
  if (!drawn || !pattern) return { fatal: cell, note: [reasonText(loss), lesson] };
  const provesHit = loss.proof.kind === "mine" && loss.proof.cell === cell;
  const proof = provesHit ? { ...loss.proof, guess: undefined } : wayOn(loss.proof);
  const told =
    reason === "forced"
      ? !wasBest(loss) && t("review.bestGuess", { best: chanceText(proof.guess?.chance ?? 0) })
      : proofText(proof, provesHit ? mineText(proof) : undefined);
  const note = [sentences(reasonText(loss), flag !== undefined && t("review.framed"), told), lesson];
  return { hint: proof, mines: proof.mines, fatal: cell, blamed: flag, note };
}
