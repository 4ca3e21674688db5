// Following one round behind: each round is shown once it has ended, so nothing of it is secret and nothing is told early.

import { watch } from "../../draw/signal.js";

/** @typedef {import("./reels.js").Reel} Reel */

/**
 * Returns a function that gives the rounds of a room in turn, as they end. Call it in a part's setup.
 *
 * @param {() => wire.Room | undefined} room nothing while the viewer is not behind
 */
export function roundsBehind(room) {
  /** @type {Reel[]} */
  const queue = [];
  /** @type {Partial<wire.Room>} */
  let before = {};
  watch(
    () => room() && `${room()?.code} ${room()?.round} ${room()?.ended?.result}`,
    () => {
      const { ended, scores, match, tally } = room() ?? {};
      if (!room()) before = {};
      else if (!ended) before = { scores, match, tally };
      else if (ended.saved)
        queue.push({
          path: `api/results/${ended.result}/replay`,
          kind: "behind",
          before: { match, ...before },
          after: { scores, match, tally },
        });
    },
  );
  /** An event's race stays closed until its round's last has ended. @param {{ code: string, reel: Reel }} [refusal] */
  return (refusal) =>
    refusal && ["closed", "offline", "rate_limited"].includes(refusal.code) ? refusal.reel : queue.shift();
}
