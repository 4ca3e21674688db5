import { fetchJSON, linkTo } from "../address.js";
import { h } from "../dom.js";
import { games } from "../games/games.js";
import { connection } from "../socket.js";
import { dateText, percentText, t, timeText, tOr } from "../text.js";

/** @param {{ game: string, category: string }} entry */
export function categoryName({ game, category }) {
  return games[game] ? `${t(`${games[game].name}.name`)} · ${games[game].describeCategory(category)}` : category;
}

/** @returns {Promise<wire.Profile>} */
export const fetchProfile = () => fetchJSON(`api/players/${connection.player}`);

/**
 * @param {Partial<wire.Stats>} [stats]
 */
export function statsFigures({ played = 0, won = 0, bestMs = 0, meanMs = 0, streak = 0, bestStreak = 0 } = {}) {
  /** @type {[TextKey, string][]} */
  const figures = [
    ["stats.played", String(played)],
    ["stats.won", played > 0 ? `${won} (${percentText(won / played)})` : "0"],
    ["stats.best", won > 0 ? timeText(bestMs) : "–"],
    ["stats.mean", won > 0 ? timeText(meanMs) : "–"],
    ["stats.streak", String(streak)],
    ["stats.bestStreak", String(bestStreak)],
  ];
  return h(
    "dl",
    { class: "figures" },
    figures.map(([key, value]) => h("div", {}, h("dt", {}, t(key)), h("dd", {}, value))),
  );
}

/** @param {wire.Summary} summary */
function recentRow(summary) {
  const { status, rank, timeMs, progress } = summary.standing;
  const outcome =
    status === "finished" ? timeText(timeMs) : `${tOr(`status.${status}`, status)} · ${percentText(progress)}`;
  const kind = summary.solo ? t("recent.solo") : t("recent.race", { rank, racers: summary.racers });
  return h(
    "li",
    { "data-status": status },
    h("div", {}, h("strong", {}, categoryName(summary)), h("small", {}, `${kind} · ${dateText(summary.endedAt)}`)),
    h("span", { class: "outcome" }, outcome),
    summary.challenge && h("a", linkTo(`c/${summary.challenge}`), t("recent.again")),
  );
}

/** The player's statistics and recent results, once there are any. @returns {Part} */
export function profile() {
  const el = h("div", { class: "columns profile" });
  let shown = "";
  /** @param {wire.Profile} profile */
  function draw({ stats, recent }) {
    if (recent.length === 0) return el.replaceChildren();
    const categories = stats.map((entry) => h("div", {}, h("h3", {}, categoryName(entry)), statsFigures(entry)));
    el.replaceChildren(
      h("section", { class: "card" }, h("h2", {}, t("stats.title")), categories),
      h(
        "section",
        { class: "card" },
        h("h2", {}, t("recent.title")),
        h("ol", { class: "recent" }, recent.map(recentRow)),
      ),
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
