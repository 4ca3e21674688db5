// Recorded races, played at true speed: highlights while nothing is live, and the rounds of someone who follows one behind.

import { fetchJSON } from "../../address.js";
import { tickingNow } from "../../clock.js";
import { every } from "../../draw/dom.js";
import { signal } from "../../draw/signal.js";
import { games } from "../../games/registry.js";
import { preloadGame } from "../../preload.js";
import { asPlayer } from "../../resource.js";
import { timeline } from "../replay/timeline.js";
import { bySide } from "../room/teams.js";

/** A reel's end stays for so long. Its last racers are not waited for much longer than its winner. */
const [HOLD_MS, STRAGGLERS_MS] = [6000, 8000];

/**
 * @typedef {object} Reel
 * @property {string} path
 * @property {"closest" | "best" | "bots" | "behind"} kind
 * @property {Partial<wire.Room>} [before] what its room was like as it began, and `after` as it ended
 * @property {Partial<wire.Room>} [after]
 */

/**
 * Returns a function that gives the highlights in turn, with a race of bots after the last.
 *
 * @param {Set<string | undefined>} seen results that the viewer has just watched live
 */
export function highlightReels(seen) {
  /** @type {Reel[]} */
  let queue = [];
  let turn = 0;
  return async () => {
    if (queue.length === 0) {
      /** @type {wire.Highlights} */
      const found = await fetchJSON("api/live/highlights").catch(() => ({ closest: [], best: [] }));
      const ofKind = (/** @type {"closest" | "best"} */ kind) =>
        found[kind]
          .filter((id) => !seen.has(id))
          .map((id, place) => ({ path: `api/results/${id}/replay`, kind, place }));
      const names = Object.keys(games);
      queue = [...ofKind("closest"), ...ofKind("best")].sort((a, b) => a.place - b.place);
      queue.push({ path: `api/live/bots/${names[turn++ % names.length]}`, kind: "bots" });
    }
    return queue.shift();
  };
}

/**
 * Plays one reel after another. One that cannot be had is passed over, and `next` is told why. Call it in a part's setup.
 *
 * @param {() => boolean} wanted
 * @param {(refusal?: { code: string, reel: Reel }) => Promise<Reel | undefined> | Reel | undefined} next
 */
export function playReels(wanted, next) {
  /** @type {Signal<Reel & ReturnType<typeof timeline> & { replay: wire.Replay, began: number, lasts: number } | undefined>} */
  const playing = signal(undefined);
  let fetching = false;
  /** @type {Parameters<typeof next>[0]} */
  let refusal;

  async function fetchNext() {
    const reel = await next(refusal);
    refusal = undefined;
    if (!reel) return;
    try {
      /** @type {wire.Replay} */
      const replay = await fetchJSON(reel.path, asPlayer());
      await preloadGame(replay.result.settings);
      const [run, { standings }] = [timeline(replay), replay.result];
      const lasts =
        standings[0].status === "finished" ? Math.min(run.length, standings[0].timeMs + STRAGGLERS_MS) : run.length;
      if (wanted()) playing.set({ ...reel, ...run, replay, began: tickingNow(), lasts });
    } catch (error) {
      refusal = { code: /** @type {wire.Error} */ (error).code, reel };
    }
  }

  async function look() {
    const reel = playing.get();
    if (!wanted()) return playing.set(undefined);
    if (fetching || document.hidden || (reel && tickingNow() < reel.began + reel.lasts + HOLD_MS)) return;
    fetching = true;
    await fetchNext();
    // A refusal is not followed up at once.
    setTimeout(() => (fetching = false), refusal ? 2000 : 0);
  }
  every(250, look);

  return {
    get: playing.get,
    /** The reel that is on, as it stands. @returns {Scene | undefined} */
    scene() {
      const reel = playing.get();
      if (!reel) return undefined;
      const isOver = tickingNow() >= reel.began + reel.lasts;
      const at = isOver ? reel.length : tickingNow() - reel.began;
      return { room: { ...bySide(reel.roomAt(at)), ...(isOver ? reel.after : reel.before) }, at };
    },
  };
}
