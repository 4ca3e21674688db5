// Where a race was won.

import { isolated, textOf, timeText } from "../../text.js";
import { nameOf } from "../../ui/name.js";
import { trackOf } from "../replay/timeline.js";

const t = textOf("story");

/** A pause is blamed only if it is this long, and at least half of the gap at the finish. */
const LEAST_PAUSE_MS = 1500;

/** @typedef {ReturnType<NonNullable<Play["lapses"]>>} Lapses */

/** For a game whose review has none. @param {wire.Track} track @returns {Lapses} */
const pausesIn = ({ frames }) =>
  frames.slice(1).map(({ at }, i) => ({ at: frames[i].at, ms: at - frames[i].at, guessed: false }));

/** The last instant at which the first was not ahead of the second. @param {wire.Track} first @param {wire.Track} second */
function aheadFrom(first, second) {
  const steps = [first, second].flatMap(({ frames }, who) => frames.map((frame) => ({ ...frame, who })));
  const progress = [first.progress, second.progress];
  let since = 0;
  for (const step of steps.sort((a, b) => a.at - b.at)) {
    if (progress[0] === 1) break;
    if (progress[0] <= progress[1]) since = step.at;
    progress[step.who] = step.progress;
  }
  return since;
}

/**
 * @param {wire.Replay} replay
 * @param {wire.Standing[]} sides the winner and the runner-up, each under their side's name
 * @param {Lapses} [lapses] the runner-up's, from their review
 * @returns {{ at: number, words: string }}
 */
export function decider(replay, [winner, second], lapses) {
  const [won, lost] = [trackOf(replay, winner), trackOf(replay, second)];
  /** @param {"guess" | "mine" | "pause" | "lead" | "resigned"} what @param {wire.Standing} who @param {number} at */
  const moment = (what, who, at, ms = 0) => ({
    at,
    words: t(`decider.${what}`, { name: isolated(nameOf(who)), time: timeText(at, 1), length: timeText(ms, 1) }),
  });
  const mine = lost.frames.filter((frame) => frame.mine).pop();
  if (mine && (second.status === "out" || second.mines > winner.mines))
    return moment(lapses?.some(({ at, guessed }) => guessed && at === mine.at) ? "guess" : "mine", second, mine.at);
  if (second.status === "resigned") return moment("resigned", second, second.timeMs);
  const [pause] = (lapses ?? pausesIn(lost))
    .filter(({ guessed, at }) => !guessed && at < winner.timeMs)
    .sort((a, b) => b.ms - a.ms);
  if (pause?.ms >= Math.max(LEAST_PAUSE_MS, (second.timeMs - winner.timeMs) / 2))
    return moment("pause", second, pause.at, pause.ms);
  return moment("lead", winner, aheadFrom(won, lost));
}
