// Who leads, and by how many seconds.

import { inOrder } from "./director.js";

/** Until then, the last racer is taken to be where all began. */
const EARLY_MS = 1500;
/** A pace says nothing before this share of the way has been seen, over this long. */
const [LEAST_DONE, LEAST_SEEN_MS] = [0.1, 3000];
/** Someone who has come less far is shown as at least this much behind, also at the instant of the leader's move. */
export const LEAST_GAP_MS = 100;

/** @typedef {wire.Racer & { gapMs: number, hitAt?: number }} Placed */

/**
 * Returns a function that is given one round's scenes in turn. A racer's gap is how long ago the leader came past
 * where they are now. For the time before the first scene, the leader is taken to have kept an even pace.
 */
export function gapKeeper() {
  /** The instants at which the front had come further, with how far. @type {{ at: number, progress: number }[]} */
  let front = [];
  /** @param {number} progress @param {number} now */
  function passedAt(progress, now) {
    const next = front.findIndex((point) => point.progress > progress);
    if (next <= 0) return next < 0 ? now : front[0].at;
    const [a, b] = [front[next - 1], front[next]];
    return next > 1 ? b.at : a.at + ((b.at - a.at) * (progress - a.progress)) / (b.progress - a.progress);
  }
  /** @param {Scene} scene @returns {{ placed: Placed[], finishMs: number }} `finishMs` is the leader's at their present pace, or 0 */
  return ({ room, at }) => {
    const racers = inOrder(room);
    const [leader] = racers;
    if (!leader) return { placed: [], finishMs: 0 };
    if (front.length === 0)
      front = [{ at: 0, progress: at < EARLY_MS ? Math.min(...racers.map(({ progress }) => progress)) : 0 }];
    if (leader.progress > front[front.length - 1].progress)
      front.push({ at: leader.status === "finished" ? (leader.timeMs ?? at) : at, progress: leader.progress });
    /** @param {wire.Racer} racer */
    const behind = (racer) =>
      racer.status === "finished" ? (racer.timeMs ?? 0) - (leader.timeMs ?? 0) : at - passedAt(racer.progress, at);
    // A leader who has dropped out has left the front ahead of the new one.
    const placed = racers.map((racer) => ({
      ...racer,
      gapMs: Math.max(behind(racer) - behind(leader), racer.progress < leader.progress ? LEAST_GAP_MS : 0),
    }));
    // The pace is that of the later half, since a board's first openings give much of it away.
    const since = front.filter((point, i) => i === 1 || (i > 1 && point.at <= at / 2)).at(-1);
    const [done, took] = since ? [leader.progress - since.progress, at - since.at] : [0, 0];
    const hasPace = leader.status === "playing" && done >= LEAST_DONE && took >= LEAST_SEEN_MS;
    return { placed, finishMs: hasPace ? at + ((1 - leader.progress) * took) / done : 0 };
  };
}
