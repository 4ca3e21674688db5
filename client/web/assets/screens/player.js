import { h, part } from "../draw/dom.js";
import { signal } from "../draw/signal.js";
import { categoryName } from "../games/games.js";
import { pages, resource } from "../resource.js";
import { connection } from "../socket.js";
import { dateText, textOf, timeText } from "../text.js";
import { chart } from "../ui/chart.js";
import { menu } from "../ui/controls.js";
import { pagedList, problem } from "../ui/pages.js";
import { ownData } from "./data.js";
import { statsList, summaryRows } from "./profile.js";

const t = textOf("records");

/** Whether a run's time counts, as it does for the best and the mean. @param {wire.Summary} summary */
const isTimed = ({ standing, challenged, interrupted }) =>
  standing.status === "finished" && !standing.assisted && !standing.team && !challenged && !interrupted;

/** @param {wire.Summary} summary */
const categoryOf = ({ game, category }) => `${game} ${category}`;

/** The times of the wins among some results, newest first, one category at a time. @type {Part<{ results: wire.Summary[] }>} */
const timesCard = part((props) => {
  const chosen = signal("");
  return () => {
    const all = props().results.filter(isTimed);
    if (all.length === 0) return undefined;
    const shown = chosen.get() || categoryOf(all[0]);
    const wins = all.filter((win) => categoryOf(win) === shown).reverse();
    const names = new Map(all.map((win) => [categoryOf(win), categoryName(win)]));
    return h(
      "section",
      { class: "card" },
      h("h2", {}, t("player.times")),
      menu(t("records.category"), [...names], shown, chosen.set),
      chart(t("player.times"), [{ points: wins.map(({ standing }, i) => [i, standing.timeMs]), dots: true }], {
        x: (i) => dateText(wins[i].endedAt),
        y: (ms) => timeText(ms),
      }),
    );
  };
});

/** @type {Part<Route>} */
export const screen = part((props) => {
  const path = `api/players/${encodeURIComponent(props().id)}`;
  /** @type {Resource<wire.Profile>} */
  const profile = resource(() => path);
  /** @type {Pages<wire.History>} */
  const history = pages(() => `${path}/results?limit=50`);
  return () => {
    const own = props().id === connection.player;
    const results = history.all().flatMap((page) => page.results);
    const name = profile.value?.name || t(own ? "home.me" : "player.unknown");
    const stats = h(
      "section",
      { class: "card" },
      profile.error && problem(profile.error),
      profile.value && [h("h1", {}, h("bdi", {}, name)), statsList(profile.value.stats, "h2")],
    );
    return h(
      "div",
      { class: "page columns profile" },
      h("div", { class: "stack" }, stats, timesCard({ results }), own && ownData({})),
      h(
        "section",
        { class: "card" },
        h("h2", {}, t("player.history")),
        pagedList(history, summaryRows(results), t("player.empty")),
      ),
    );
  };
});
