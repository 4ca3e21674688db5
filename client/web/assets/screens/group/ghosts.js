// The members who have had their try at the group's puzzle, as rivals of the one who has it now.

import { tickingNow } from "../../clock.js";
import { signal, watch } from "../../draw/signal.js";

/** The share of the way that each of a ghost's steps stands for. */
const STEP = 1 / 20;

/** Returns a function that adds the ghosts to a room's racers. Call it in a part's setup. @param {() => wire.Room} current */
export function followGhosts(current) {
  const ghosts = signal(/** @type {wire.Racer[]} */ ([]));
  /** @returns {wire.Racer[]} */
  function now() {
    const { match, phase, startsAt } = current();
    if (phase !== "playing" || !match?.ghosts) return [];
    const elapsed = tickingNow() - startsAt;
    return match.ghosts.map(({ name, status, timeMs, progress, steps }, i) => ({
      player: `ghost ${i}`,
      name,
      seat: i + 2,
      ghost: true,
      ...(elapsed >= timeMs
        ? { status, timeMs, progress }
        : { status: "playing", progress: steps.filter((at) => at <= elapsed).length * STEP }),
    }));
  }
  // The clock ticks far more often than any of them moves.
  watch(
    () => JSON.stringify(now()),
    (text) => ghosts.set(JSON.parse(text)),
  );
  return (/** @type {wire.Room} */ room) =>
    ghosts.get().length > 0 ? { ...room, racers: [...room.racers, ...ghosts.get()] } : room;
}
