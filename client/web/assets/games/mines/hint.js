import { textOf } from "../../text.js";
import { chanceText } from "./review.js";

const t = textOf("mines");

/** @param {wire.Hint} hint */
export function hintText({ kind, because, usesTotal, exhausted, guess }) {
  if (exhausted) return t("mines.hint.exhausted");
  if (kind !== "safe") return t("mines.hint.guess", { chance: chanceText(guess?.chance ?? 0) });
  if (usesTotal) return t("mines.hint.total");
  return because.length > 0 ? t("mines.hint.safe", { count: because.length }) : t("mines.hint.first");
}

/** The cell that a hint suggests opening, or else the mine that it knows of. @param {wire.Hint | undefined} hint */
export const pointedAt = (hint) => hint?.guess?.cell ?? hint?.cell;

/**
 * @param {ReturnType<typeof import("./grid.js").cellGrid>} grid
 * @param {wire.Hint | undefined} hint
 */
export function lightHint(grid, hint) {
  const only = (/** @type {number | false | undefined} */ cell) => (typeof cell === "number" ? [cell] : []);
  grid.light("hinted", only(hint?.kind === "safe" && hint.cell));
  grid.light("guessed", only(hint?.guess?.cell));
  grid.light("because", hint?.kind === "safe" ? hint.because : []);
}
