import { fetchJSON, linkTo } from "../address.js";
import { h } from "../dom.js";
import { categoryName } from "../games/games.js";
import { connection } from "../socket.js";
import { dateText, outcomeText, percentText, t, timeText } from "../text.js";
import { figures } from "../ui/figures.js";

const RECENT_ON_HOME = 8;

/** @returns {Promise<wire.Profile>} */
export const fetchProfile = () => fetchJSON(`api/players/${connection.player}`);

/** @param {Partial<wire.Stats>} [stats] */
export function statsFigures({
  played = 0,
  won = 0,
  timed = 0,
  bestMs = 0,
  meanMs = 0,
  streak = 0,
  bestStreak = 0,
} = {}) {
  return figures([
    ["stats.played", String(played)],
    ["stats.won", played > 0 ? `${won} (${percentText(won / played)})` : "0"],
    ["stats.best", timed > 0 ? timeText(bestMs) : "–"],
    ["stats.mean", timed > 0 ? timeText(meanMs) : "–"],
    ["stats.streak", String(streak)],
    ["stats.bestStreak", String(bestStreak)],
  ]);
}

/**
 * @param {wire.Stats[]} stats
 * @param {"h2" | "h3"} heading
 */
export const statsList = (stats, heading) =>
  stats.map((entry) => h("div", {}, h(heading, { class: "minor" }, categoryName(entry)), statsFigures(entry)));

/** @param {wire.Summary} summary */
export function summaryRow(summary) {
  const { standing, racers } = summary;
  let kind = racers > 1 ? t("recent.race", { rank: standing.rank, racers }) : t("recent.solo");
  if (summary.daily) kind = t("recent.daily");
  const facts = [kind, dateText(summary.endedAt), summary.interrupted && t("recent.interrupted")];
  return h(
    "li",
    { "data-status": standing.status },
    h("div", {}, h("strong", {}, categoryName(summary)), h("small", {}, facts.filter(Boolean).join(" · "))),
    h("span", { class: "outcome" }, outcomeText(standing)),
    summary.challenge && h("a", linkTo(`results/${summary.result}`), t("replay.link")),
  );
}

/** The player's statistics and recent results, once there are any. @returns {Part} */
export function profile() {
  const el = h("div", { class: "columns profile" });
  let shown = "";
  /** @param {wire.Profile} profile */
  function draw({ stats, recent }) {
    if (recent.length === 0) return el.replaceChildren();
    const rows = h("ol", { class: "rows recent" }, recent.slice(0, RECENT_ON_HOME).map(summaryRow));
    el.replaceChildren(
      h("section", { class: "card" }, h("h2", {}, t("stats.title")), statsList(stats, "h3")),
      h("section", { class: "card" }, h("h2", {}, t("recent.title")), rows),
    );
  }
  return {
    el,
    update() {
      const player = connection.state === "online" ? connection.player : "";
      if (player && player !== shown) fetchProfile().then(draw, () => {}); // tried again when the connection returns
      shown = player;
    },
  };
}
