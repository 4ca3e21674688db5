import { h } from "../../draw/dom.js";
import { games } from "../../games/registry.js";
import { percentText, t, timeText } from "../../text.js";
import { figures } from "../../ui/figures.js";

/** @param {Partial<wire.Stats>} [stats] */
export function statsFigures({
  played = 0,
  won = 0,
  restarts = 0,
  timed = 0,
  bestMs = 0,
  meanMs = 0,
  streak = 0,
  bestStreak = 0,
  races = 0,
  raceWins = 0,
} = {}) {
  /** @type {[string, string][]} */
  const racing = races > 0 ? [[t("stats.raceWins"), `${raceWins} / ${races}`]] : [];
  /** @type {[string, string][]} */
  const givenUp = restarts > 0 ? [[t("stats.restarts"), String(restarts)]] : [];
  const tried = played - restarts;
  return figures([
    [t("stats.played"), String(tried)],
    [t("stats.solved"), tried > 0 ? `${won} (${percentText(won / tried)})` : "0"],
    [t("stats.best"), timed > 0 ? timeText(bestMs) : "–"],
    [t("stats.mean"), timed > 0 ? timeText(meanMs) : "–"],
    [t("stats.streak"), String(streak)],
    [t("stats.bestStreak"), String(bestStreak)],
    ...racing,
    ...givenUp,
  ]);
}

/** Whether a run was held, assisted or interrupted, in the same words wherever it is listed. @param {{ assisted?: boolean, interrupted?: boolean, unranked?: string }} run */
export const runMarks = ({ assisted, interrupted, unranked }) => [
  unranked === "held" && t("run.held"),
  assisted && t("run.assisted"),
  interrupted && t("run.interrupted"),
];

/** A run's figures on one line, if it has any. @param {string} game @param {{ figures?: unknown }} run */
export function figuresLine(game, { figures }) {
  const parts = figures ? (games[game]?.runFigures?.summary(figures) ?? []) : [];
  return parts.length > 0 && h("small", {}, parts.filter(Boolean).join(" · "));
}
