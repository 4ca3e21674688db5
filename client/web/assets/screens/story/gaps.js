// Who leads, and by how many seconds.

import { inOrder } from "./director.js";

/** Until then, the last racer is taken to be where all began. */
const EARLY_MS = 1500;
/** A pace says nothing before this share of the way. */
const LEAST_DONE = 0.15;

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
  /** @param {Scene} scene @returns {{ placed: Placed[], finishMs: number }} `finishMs` is the leader's at their pace so far, or 0 */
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
    const placed = racers.map((racer) => ({ ...racer, gapMs: Math.max(behind(racer) - behind(leader), 0) }));
    const done = (leader.progress - front[0].progress) / (1 - front[0].progress);
    return { placed, finishMs: leader.status === "playing" && done >= LEAST_DONE && at > EARLY_MS ? at / done : 0 };
  };
}
