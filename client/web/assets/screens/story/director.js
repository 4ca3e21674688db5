// Chooses whose boards have the stage, where boards are open.

import { every } from "../../draw/dom.js";
import { signal } from "../../draw/signal.js";

/** The stage is not cut more often than this, or nobody could follow a board. */
const LEAST_SHOT_MS = 6000;

/** Finishers come first, then those who race on, and last those who have stopped. @param {wire.Racer} racer */
const tier = ({ status }) => (status === "finished" ? 0 : status === "playing" ? 1 : 2);

/** @param {wire.Room} room */
export function inOrder({ racers, ended }) {
  if (ended) return ended.standings.flatMap(({ player }) => racers.filter((racer) => racer.player === player));
  const time = (/** @type {wire.Racer} */ racer) => (racer.status === "finished" ? (racer.timeMs ?? 0) : 0);
  return [...racers].sort((a, b) => tier(a) - tier(b) || time(a) - time(b) || b.progress - a.progress);
}

/**
 * Returns a function that gives the leader and the closest chaser, each in the place that they already have.
 * Call it in a part's setup.
 *
 * @param {() => wire.Room} room
 */
export function followDirector(room) {
  const wanted = () =>
    inOrder(room())
      .slice(0, 2)
      .map(({ player }) => player);
  const shot = signal(wanted());
  let cutAt = -Infinity;
  every(500, () => {
    const [next, shown] = [wanted(), shot.get()];
    const newcomers = next.filter((player) => !shown.includes(player));
    if (newcomers.length === 0 || (performance.now() - cutAt < LEAST_SHOT_MS && !room().ended)) return;
    cutAt = performance.now();
    shot.set(next.map((_, i) => (next.includes(shown[i]) ? shown[i] : (newcomers.shift() ?? ""))));
  });
  return shot.get;
}
