import { textOf } from "../../text.js";
import { chanceText } from "./figures.js";

const t = textOf("mines");

/**
 * What a hint, a lesson or a review points out on a board.
 *
 * @typedef {object} Lit
 * @property {wire.EngineMove} [click]
 * @property {wire.EngineHint} [hint]
 * @property {number[]} [mines] the closed cells that the hint takes as mines
 * @property {string} [faces] the position to draw in place of the view
 * @property {number[]} [chances]
 * @property {number} [fatal] the mine that was hit
 * @property {number} [blamed] the wrong flag that led to it
 * @property {Child} [note]
 */

/** @param {wire.EngineHint} hint */
export function hintText({ kind, because, usesTotal, exhausted, guess }) {
  if (exhausted) return t("mines.hint.exhausted");
  if (kind !== "safe") return t("mines.hint.guess", { chance: chanceText(guess?.chance ?? 0) });
  if (usesTotal) return t("mines.hint.total");
  return because.length > 0 ? t("mines.hint.safe", { count: because.length }) : t("mines.hint.first");
}

/** The cell that a hint suggests opening, or else the mine that it knows of. @param {wire.Hint | undefined} hint */
export const pointedAt = (hint) => hint?.guess?.cell ?? hint?.cell;

/**
 * A hint that was asked for in play. It reads no flags, so it names the board's total and not the mines that are left.
 *
 * @param {wire.Hint} hint
 * @param {wire.MinesView} view
 * @returns {Lit}
 */
export function explainHint(hint, { mines }) {
  if (hint.kind !== "safe") return { hint: { ...hint, because: [] }, note: hintText(hint) };
  return { hint, note: [hintText(hint), hint.usesTotal && ` ${t("mines.hint.inAll", { total: mines })}`] };
}

/**
 * @param {ReturnType<typeof import("./grid.js").cellGrid>} grid
 * @param {Lit} lit
 */
export function light(grid, { hint, mines = [], click, fatal, blamed }) {
  const only = (/** @type {number | false | undefined} */ cell) => (typeof cell === "number" ? [cell] : []);
  grid.light("hinted", only(hint?.kind === "safe" && hint.cell));
  grid.light("guessed", only(hint?.guess?.cell));
  grid.light("because", hint?.because ?? []);
  grid.light("known", mines);
  grid.light("fatal", only(fatal));
  grid.light("blamed", only(blamed));
  for (const action of ["reveal", "mark", "chord"]) {
    grid.light(`did-${action}`, click?.action === action && grid.cells[click.cell] ? [click.cell] : []);
  }
}
