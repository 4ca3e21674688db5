// This tab's moves that the server could still lose: a run of numbers in one round.
// Each is saved under its own key, so that saving one costs the same however many
// a failing disk has left waiting.

import { saved } from "./saved.js";

/**
 * `thawed` marks the first move after a freeze, and `seen` is a shared board's at the click.
 *
 * @typedef {wire.EngineMove & { thawed?: boolean, seen?: number }} KeptMove
 */

const savedRun = saved("kept", { code: "", round: 0, first: 1, last: 0 }, "sessionStorage");

/** @param {number} n */
const savedMove = (n) => saved(`kept.${n}`, /** @type {KeptMove | undefined} */ (undefined), "sessionStorage");

/** It is empty when `last` is less than `first`. */
export const run = { ...savedRun.get() };

/** @type {Map<number, KeptMove>} */
export const kept = new Map();

for (let n = run.first; n <= run.last; n++) {
  const move = savedMove(n).get();
  if (move) kept.set(n, move);
  else run.last = n - 1; // storage was full
}

/**
 * Adds a move to the run, or begins another with it.
 *
 * @param {wire.Room} room
 * @param {number} n
 * @param {KeptMove} move
 */
export function keep({ code, round }, n, move) {
  if (!kept.has(n - 1)) {
    dropFrom(0);
    Object.assign(run, { code, round, first: n });
  }
  run.last = n;
  kept.set(n, move);
  savedMove(n).set(move);
  savedRun.set(run);
}

/** @param {number} n */
function drop(n) {
  kept.delete(n);
  savedMove(n).clear();
}

/** @param {number} n */
export function dropUpTo(n) {
  if (kept.size === 0 || n < run.first) return;
  while (run.first <= Math.min(n, run.last)) drop(run.first++);
  savedRun.set(run);
}

/** @param {number} n */
export function dropFrom(n) {
  if (kept.size === 0 || n > run.last) return;
  while (run.last >= Math.max(n, run.first)) drop(run.last--);
  savedRun.set(run);
}
