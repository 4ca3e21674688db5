// What a player can mean by a cell, and the move that comes of it. The mouse,
// fingers and keys all end up here.

import { around, canMark, canOpen, isClue, MARK_FACES, OPENING } from "./faces.js";
import { preferences } from "./preferences.js";

/**
 * @typedef {object} Board what the intents read and do
 * @property {() => Picture<wire.MinesView>} picture
 * @property {() => string[]} faces
 * @property {(move: wire.EngineMove) => void} move
 * @property {(cells: number[]) => void} showPressed
 * @property {(mark: { cell: number, face: string } | undefined) => void} showMark one that is not yet made
 */

/** @typedef {ReturnType<typeof intentsOn>} Intents */

/** @param {string} face */
function nextMark(face) {
  if (face === "#") return "flag";
  return face === "F" && preferences.questionMarks.get() ? "question" : "none";
}

/** @param {Board} board */
export function intentsOn({ picture, faces, move, showPressed, showMark }) {
  const faceOf = (/** @type {number} */ cell) => (picture().live && faces()[cell]) || "";
  const flagMode = preferences.flagMode.get;

  /**
   * A fast hand is ahead of the server's answers. A cell that is being opened may be
   * a number by the time that the move arrives, and so may any closed one, if a 0 is
   * on its way. The server knows, and does nothing if it is not.
   *
   * @param {number} cell
   */
  function chord(cell) {
    const { pending, view } = picture();
    const mayOpen = pending.some(({ action }) => action !== "mark") && canOpen(view.faces[cell]);
    if (faceOf(cell) && (isClue(faceOf(cell)) || faceOf(cell) === OPENING || mayOpen)) move({ action: "chord", cell });
  }

  /**
   * @param {number} cell
   * @param {boolean} [chords] whether it opens around a number
   */
  function open(cell, chords = true) {
    if (canOpen(faceOf(cell))) move({ action: "reveal", cell });
    else if (chords) chord(cell);
  }

  /** @param {number} cell */
  function mark(cell) {
    if (canMark(faceOf(cell))) move({ action: "mark", cell, mark: nextMark(faceOf(cell)) });
  }

  return {
    open,
    chord,
    mark,
    isClosed: (/** @type {number} */ cell) => canMark(faceOf(cell)),
    /**
     * A click or a tap: it opens, or in Flag mode marks.
     *
     * @param {number} cell
     * @param {boolean} [chords]
     */
    tap: (cell, chords) => (flagMode() && canMark(faceOf(cell)) ? mark(cell) : open(cell, chords)),
    /** A long press does what a tap does not. On a number both chord. @param {number} cell */
    hold: (cell) => (!flagMode() && canMark(faceOf(cell)) ? mark(cell) : open(cell)),
    /**
     * Shows what a long press will do when the finger is lifted.
     *
     * @param {number} cell
     * @returns {boolean} whether that differs from a tap
     */
    showHold(cell) {
      const face = faceOf(cell);
      if (!(flagMode() ? canOpen(face) : canMark(face))) return false;
      showPressed(flagMode() ? [cell] : []);
      if (!flagMode()) showMark({ cell, face: MARK_FACES[nextMark(face)] });
      return true;
    },
    /**
     * Shows the cells that letting go would open.
     *
     * @param {number} cell -1 for none
     * @param {"tap" | "click" | "chord"} [kind] a click is a tap that does not chord
     */
    press(cell, kind = "tap") {
      const spreads = cell >= 0 && (kind === "chord" || (kind === "tap" && isClue(faceOf(cell))));
      const held = [
        ...(flagMode() && kind !== "chord" ? [] : [cell]),
        ...(spreads ? around(picture().view, cell) : []),
      ];
      showPressed(held.filter((n) => canOpen(faceOf(n))));
      showMark(undefined);
    },
  };
}
