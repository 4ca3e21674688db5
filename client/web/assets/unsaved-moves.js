// This tab's moves that the server could still lose: a run of numbers in one round.
// Each is saved under its own key, so that saving one costs the same however many
// a failing disk has left waiting.

import { savedValue } from "./browser-storage.js";

/**
 * `thawed` marks the first move after a freeze, and `seen` is a shared board's at the click.
 *
 * @typedef {wire.EngineMove & { thawed?: boolean, seen?: number }} KeptMove
 */

const savedRun = savedValue("kept", { code: "", round: 0, first: 1, last: 0 }, "sessionStorage");

/** @param {number} n */
const savedMove = (n) => savedValue(`kept.${n}`, /** @type {KeptMove | undefined} */ (undefined), "sessionStorage");

/** It is empty when `last` is less than `first`. */
export const unsavedRange = { ...savedRun.get() };

/** @type {Map<number, KeptMove>} */
export const unsavedMoves = new Map();

for (let n = unsavedRange.first; n <= unsavedRange.last; n++) {
  const move = savedMove(n).get();
  if (move) unsavedMoves.set(n, move);
  else unsavedRange.last = n - 1; // storage was full
}

/**
 * Adds a move to the run, or begins another with it.
 *
 * @param {wire.Room} room
 * @param {number} n
 * @param {KeptMove} move
 */
export function addUnsaved({ code, round }, n, move) {
  if (!unsavedMoves.has(n - 1)) {
    dropFrom(0);
    Object.assign(unsavedRange, { code, round, first: n });
  }
  unsavedRange.last = n;
  unsavedMoves.set(n, move);
  savedMove(n).set(move);
  savedRun.set(unsavedRange);
}

/** @param {number} n */
function drop(n) {
  unsavedMoves.delete(n);
  savedMove(n).clear();
}

/** @param {number} n */
export function dropUpTo(n) {
  if (unsavedMoves.size === 0 || n < unsavedRange.first) return;
  while (unsavedRange.first <= Math.min(n, unsavedRange.last)) drop(unsavedRange.first++);
  savedRun.set(unsavedRange);
}

/** @param {number} n */
export function dropFrom(n) {
  if (unsavedMoves.size === 0 || n > unsavedRange.last) return;
  while (unsavedRange.last >= Math.max(n, unsavedRange.first)) drop(unsavedRange.last--);
  savedRun.set(unsavedRange);
}
