// The board as it will be once the server has judged the moves that are on their way.

import { around, canMark, canOpen, isClue, MARK_FACES, OPENING, withSolution } from "./faces.js";

/**
 * Plays the unanswered moves as the server will, with the faces that it has sent ahead.
 *
 * Once a cell is opened whose face is not known, the page is `blind`: that may be a 0, and then any
 * closed cell may be open. A flag that is set from then on may have fallen on an open cell, and so
 * whether a chord beside it opens anything is in doubt.
 *
 * @param {wire.MinesView} view
 * @param {wire.EngineMove[]} pending
 * @param {boolean} hopeful whether a chord that is in doubt is taken to open
 */
export function predict(view, pending, hopeful) {
  const faces = [...view.faces];
  const { cells: sent = [], faces: known = "" } = (pending.length > 0 && view.ahead) || {};
  const under = new Map(sent.map((cell, i) => [cell, known[i]]));
  const doubtful = new Set();
  let blind = false;

  /** @param {number} first */
  function open(first) {
    for (const cells = [first]; cells.length > 0; ) {
      const cell = cells.pop() ?? first;
      if (!canOpen(faces[cell])) continue;
      faces[cell] = under.get(cell) ?? OPENING;
      blind ||= faces[cell] === OPENING;
      if (faces[cell] === "0") cells.push(...around(view, cell));
    }
  }

  for (const { action, cell, mark = "" } of pending) {
    if (action === "reveal") open(cell);
    if (action === "mark" && canMark(faces[cell])) {
      faces[cell] = MARK_FACES[mark];
      if (blind) doubtful.add(cell);
    }
    if (action !== "chord" || !isClue(faces[cell])) continue;
    const near = around(view, cell);
    const flags = near.filter((n) => "F*".includes(faces[n]));
    if (flags.length === Number(faces[cell]) && (hopeful || !flags.some((n) => doubtful.has(n)))) near.forEach(open);
  }
  return { faces, blind };
}

/** What a board shows. @param {Pick<Picture<wire.MinesView, wire.MinesSolution>, "view" | "pending" | "solution">} picture */
export const facesOf = ({ view, pending, solution }) => withSolution(predict(view, pending, true).faces, solution);
