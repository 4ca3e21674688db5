// This tab's moves that are not yet on the server's disk. They belong to one round and have consecutive numbers.
// They are kept in the tab's storage, to be sent again after a reload. Each has its own key there,
// so that storing one costs the same however many are waiting.

import { savedValue } from "./browser-storage.js";

/**
 * `thawed` marks the first move after a freeze, and `seen` is how many of a shared board's moves had been seen at the click.
 *
 * @typedef {wire.EngineMove & { thawed?: boolean, seen?: number }} UnsavedMove
 */

const savedRun = savedValue("kept", { code: "", round: 0, first: 1, last: 0 }, "sessionStorage");

/** @param {number} n */
const savedMove = (n) => savedValue(`kept.${n}`, /** @type {UnsavedMove | undefined} */ (undefined), "sessionStorage");

/** The round and the numbers of the unsaved moves. There are none when `last` is less than `first`. */
export const unsavedRange = { ...savedRun.get() };

/** @type {Map<number, UnsavedMove>} */
export const unsavedMoves = new Map();

for (let n = unsavedRange.first; n <= unsavedRange.last; n++) {
  const move = savedMove(n).get();
  if (move) unsavedMoves.set(n, move);
  else unsavedRange.last = n - 1; // storage was full
}

/**
 * Adds move number n. If it does not follow the last one, the earlier moves are dropped.
 *
 * @param {wire.Room} room
 * @param {number} n
 * @param {UnsavedMove} move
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
