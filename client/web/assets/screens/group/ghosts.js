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
    if (!["playing", "ended"].includes(phase) || !match?.ghosts) return [];
    const elapsed = phase === "ended" ? Infinity : tickingNow() - startsAt;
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
  /** @param {wire.Room} room @returns {wire.Room} */
  return (room) => {
    if (ghosts.get().length === 0) return room;
    const [racers, { ended }] = [[...room.racers, ...ghosts.get()], room];
    if (!ended) return { ...room, racers };
    const time = (/** @type {wire.Standing} */ { status, timeMs }) => (status === "finished" ? timeMs : 0);
    const standings = [
      ...ghosts.get().map((ghost) => ({ ...ended.standings[0], ...ghost, ghost: false })),
      ...ended.standings,
    ].sort((a, b) => b.progress - a.progress || time(a) - time(b));
    return { ...room, racers, ended: { ...ended, standings } };
  };
}
