// What a player can mean by a cell, and the move that comes of it. The mouse,
// fingers and keys all end up here.

import { around, canMark, canOpen, isClue, MARK_FACES, OPENING } from "./faces.js";
import { predict } from "./predict.js";

/**
 * @typedef {object} Board what the intents read and do
 * @property {() => Picture<wire.MinesView>} picture
 * @property {Pick<typeof import("./preferences.js").preferences, "flagMode" | "questionMarks">} preferences
 * @property {() => string[]} faces as they are shown
 * @property {(move: wire.EngineMove) => void} move
 * @property {(cells: number[]) => void} showPressed
 * @property {(mark: { cell: number, face: string } | undefined) => void} showMark one that is not yet made
 */

/** @typedef {ReturnType<typeof intentsOn>} Intents */

/** @param {Board} board */
export function intentsOn({ picture, preferences, faces, move, showPressed, showMark }) {
  const flagMode = preferences.flagMode.get;
  // A fast hand is ahead of the server's answers. A move is left out only if it is sure to do
  // nothing, so these go by what is certain, which may be less than what is shown.
  const certain = () => predict(picture().view, picture().pending, false);
  const faceOf = (/** @type {number} */ cell) => (picture().live && certain().faces[cell]) || "";

  /** @param {string} face */
  function nextMark(face) {
    if (face === "#") return "flag";
    return face === "F" && preferences.questionMarks.get() ? "question" : "none";
  }

  /**
   * A cell that is being opened may be a number by the time that the move arrives, and so may any
   * closed one while the page is blind. The server knows, and does nothing if it is not.
   *
   * @param {number} cell
   */
  function chord(cell) {
    const face = faceOf(cell);
    const mayOpen = certain().blind && (canOpen(face) || canOpen(picture().view.faces[cell]));
    if (face && (isClue(face) || face === OPENING || mayOpen)) move({ action: "chord", cell });
  }

  /**
   * @param {number} cell
   * @param {boolean} [chords] whether it opens around a number
   */
  function open(cell, chords = true) {
    const [closed, shown] = [canOpen(faceOf(cell)), faces()[cell]];
    if (closed) move({ action: "reveal", cell });
    if (chords && (!closed || isClue(shown))) chord(cell);
  }

  /** @param {number} cell */
  function mark(cell) {
    const face = faceOf(cell);
    if (canMark(face)) move({ action: "mark", cell, mark: nextMark(face) });
  }

  const isClosed = (/** @type {number} */ cell) => canMark(faceOf(cell)) && !isClue(faces()[cell]);

  return {
    open,
    chord,
    mark,
    isClosed,
    /**
     * A click or a tap: it opens, or in Flag mode marks.
     *
     * @param {number} cell
     * @param {boolean} [chords]
     */
    tap: (cell, chords) => (flagMode() && isClosed(cell) ? mark(cell) : open(cell, chords)),
    /** A long press does what a tap does not. On a number both chord. @param {number} cell */
    hold: (cell) => (!flagMode() && isClosed(cell) ? mark(cell) : open(cell)),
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
      const shown = picture().live ? faces() : [];
      const spreads = cell >= 0 && (kind === "chord" || (kind === "tap" && isClue(shown[cell])));
      const held = [
        ...(flagMode() && kind !== "chord" ? [] : [cell]),
        ...(spreads ? around(picture().view, cell) : []),
      ];
      showPressed(held.filter((n) => canOpen(shown[n])));
      showMark(undefined);
    },
  };
}
