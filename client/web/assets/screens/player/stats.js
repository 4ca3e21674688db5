import { linkTo } from "../../address.js";
import { each, h, part } from "../../draw/dom.js";
import { categoryName, games } from "../../games/registry.js";
import { resource } from "../../resource.js";
import { connection } from "../../socket.js";
import { dateText, outcomeText, percentText, t, timeText } from "../../text.js";
import { figures } from "../../ui/figures.js";
import { card } from "../../ui/layout.js";

const RECENT_ON_HOME = 8;

/** @param {Partial<wire.Stats>} [stats] */
export function statsFigures({
  played = 0,
  won = 0,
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
  return figures([
    [t("stats.played"), String(played)],
    [t("stats.solved"), played > 0 ? `${won} (${percentText(won / played)})` : "0"],
    [t("stats.best"), timed > 0 ? timeText(bestMs) : "–"],
    [t("stats.mean"), timed > 0 ? timeText(meanMs) : "–"],
    [t("stats.streak"), String(streak)],
    [t("stats.bestStreak"), String(bestStreak)],
    ...racing,
  ]);
}

/**
 * @param {wire.Stats[]} stats
 * @param {"h2" | "h3"} heading
 */
export const statsList = (stats, heading) =>
  stats.map((entry) => h("div", {}, h(heading, { class: "minor" }, categoryName(entry)), statsFigures(entry)));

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

/** @param {wire.Summary} summary */
function summaryRow(summary) {
  const { standing, racers, cutOff } = summary;
  let kind = racers > 1 ? t("recent.race", { rank: standing.rank, racers }) : t("recent.solo");
  if (summary.daily) kind = summary.daily.practice ? `${t("recent.daily")} · ${t("run.practice")}` : t("recent.daily");
  const facts = [kind, dateText(summary.endedAt), ...runMarks({ ...summary, ...standing })];
  return h(
    "li",
    { "data-status": standing.status },
    h(
      "div",
      {},
      h("strong", {}, categoryName(summary)),
      h("small", {}, facts.filter(Boolean).join(" · ")),
      figuresLine(summary.game, summary),
    ),
    h("span", { class: "outcome" }, outcomeText(standing, cutOff)),
    summary.challenge && h("a", linkTo(`results/${summary.result}`), t("replay.link")),
  );
}

/** @param {wire.Summary[]} results */
export const summaryRows = (results) => each(results, "result", summaryRow);

/** The player's statistics and recent results, once there are any. */
export const ownSummary = part(() => {
  /** @type {Resource<wire.Profile>} */
  const own = resource(() => connection.player && `api/players/${connection.player}`);
  return () => {
    const { stats = [], recent = [] } = own.value ?? {};
    return (
      recent.length > 0 &&
      h(
        "div",
        { class: "columns profile" },
        stats.length > 0 && card({ title: t("stats.title") }, statsList(stats, "h3")),
        card(
          { title: t("recent.title") },
          h("ol", { class: "rows recent" }, summaryRows(recent.slice(0, RECENT_ON_HOME))),
        ),
      )
    );
  };
});
