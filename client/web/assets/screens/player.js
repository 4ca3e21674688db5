import { fetchJSON } from "../address.js";
import { h } from "../dom.js";
import { categoryName } from "../games/games.js";
import { connection } from "../socket.js";
import { dateText, t, timeText } from "../text.js";
import { chart } from "../ui/chart.js";
import { menu } from "../ui/controls.js";
import { pagedList, problem } from "../ui/pages.js";
import { ownData } from "./identity.js";
import { statsList, summaryRow } from "./profile.js";

/** @param {wire.Summary[]} wins of one category, oldest first */
function timesChart(wins) {
  const times = wins.map(({ standing }) => standing.timeMs);
  const longest = Math.max(...times, 1);
  /** @type {[number, number][]} */
  const points = times.map((time, i) => [times.length > 1 ? i / (times.length - 1) : 0.5, time / longest]);
  return chart(t("player.times"), [{ points, dots: true }], {
    top: timeText(longest, 1),
    bottom: "0",
    left: dateText(wins[0].endedAt),
    right: dateText(wins[wins.length - 1].endedAt),
  });
}

/** The times of the wins that the history has loaded so far, one category at a time. */
function timesCard() {
  const el = h("section", { class: "card", hidden: true });
  /** @type {Map<string, wire.Summary[]>} */
  const wins = new Map();
  let shown = "";
  const plot = h("div");
  /** @param {string} name */
  function show(name) {
    shown = name;
    plot.replaceChildren(timesChart(wins.get(name) ?? []));
  }
  return {
    el,
    /** @param {wire.Summary[]} results newest first */
    add(results) {
      for (const summary of results.filter(
        ({ standing, challenged }) => standing.status === "finished" && !challenged,
      )) {
        wins.set(categoryName(summary), [summary, ...(wins.get(categoryName(summary)) ?? [])]);
      }
      const names = [...wins.keys()];
      if (names.length === 0) return;
      show(shown || names[0]);
      const category = menu(
        t("records.category"),
        names.map((name) => [name, name]),
        shown,
        show,
      );
      el.replaceChildren(h("h2", {}, t("player.times")), category, plot);
      el.hidden = false;
    },
  };
}

/**
 * @param {string} id
 * @returns {Part}
 */
export function playerScreen(id) {
  const path = `api/players/${encodeURIComponent(id)}`;
  const own = id === connection.player;
  const stats = h("section", { class: "card" });
  const times = timesCard();
  fetchJSON(path).then(
    (/** @type {wire.Profile} */ profile) =>
      stats.append(
        h("h1", {}, h("bdi", {}, profile.name || t(own ? "home.me" : "player.unknown"))),
        ...statsList(profile.stats, "h2"),
      ),
    (error) => stats.append(problem(error)),
  );
  /** @param {wire.History} page */
  function rows({ results }) {
    times.add(results);
    return results.map(summaryRow);
  }
  const history = pagedList(`${path}/results?limit=50`, rows, t("player.empty"));
  return {
    el: h(
      "div",
      { class: "page columns profile" },
      h("div", { class: "stack" }, stats, times.el, own && ownData()),
      h("section", { class: "card" }, h("h2", {}, t("player.history")), history),
    ),
  };
}
