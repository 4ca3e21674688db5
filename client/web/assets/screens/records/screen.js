import { savedValue } from "../../browser-storage.js";
import { h, part } from "../../draw/dom.js";
import { signal } from "../../draw/signal.js";
import { categoryName, games } from "../../games/registry.js";
import { savedLeaderboard } from "../../last-played.js";
import { textOf, tOr } from "../../text.js";
import { choice, gameChoice, named, toggle } from "../../ui/controls.js";
import { chip } from "../../ui/dialog.js";
import { card, page } from "../../ui/layout.js";
import { menu } from "../../ui/menu.js";
import { pagedResource } from "../../ui/paged-list.js";
import { rankingTable, replayLink, withOwnRow } from "./ranking-table.js";
import { ratingTable } from "./ratings.js";

const t = textOf("records");

const savedOrder = savedValue("records.by", "time");
const ofBots = signal(false);
/** Whether the leaderboards are narrowed by a game's filter. @param {RunFilter} filter */
const savedFilter = ({ parameter }) => savedValue(`records.${parameter}`, false);

/** The figure that a game's table is ordered by, or nothing if it is ordered by time. @param {Game} game */
const measureOf = ({ runFigures }) => runFigures?.measures.find(({ order }) => order === savedOrder.get());

/** @param {{ game?: string, category?: string, period?: string }} change */
const show = (change) => savedLeaderboard().set({ ...savedLeaderboard().get(), ...change });

function filters() {
  const view = savedLeaderboard().get();
  const game = games[view.game];
  const { measures = [], filter } = game.runFigures ?? {};
  const orders = [{ order: "time", label: /** @type {const} */ ("trend.timeMs") }, ...measures];
  return [
    gameChoice(view.game, (name) => show({ game: name, category: games[name].categories[0] })),
    menu(
      t("records.category"),
      game.categories.map((category) => [category, game.describeCategory(category)]),
      view.category,
      (category) => show({ category }),
    ),
    choice(t("records.period"), named(t, "records.period", ["day", "week", "all"]), view.period, (period) =>
      show({ period }),
    ),
    orders.length > 1 &&
      choice(
        t("records.by"),
        orders.map(({ order, label }) => [order, t(label)]),
        measureOf(game)?.order ?? "time",
        savedOrder.set,
      ),
    filter && toggle(t(filter.label), savedFilter(filter).get(), savedFilter(filter).set),
    toggle(t("records.bots"), ofBots.get(), ofBots.set),
  ];
}

/** The leaderboards. @type {Part<Route>} */
export const screen = part(() => {
  /** @type {Pages<wire.Table>} */
  const list = pagedResource(() => {
    const { game, category, period } = savedLeaderboard().get();
    const [by, filter] = [measureOf(games[game])?.order ?? "time", games[game].runFigures?.filter];
    const narrowed = filter ? `&${filter.parameter}=${savedFilter(filter).get()}` : "";
    return withOwnRow(
      `api/leaderboards/${game}/${category}?period=${period}&by=${by}${narrowed}${ofBots.get() ? "&bots=true" : ""}`,
    );
  });
  return () => {
    const { game, category, period } = savedLeaderboard().get();
    const [measure, filter] = [measureOf(games[game]), games[game].runFigures?.filter];
    const chosen = [
      categoryName({ game, category }),
      tOr(`records.period.${period}`, period),
      measure && t(measure.label),
      filter && savedFilter(filter).get() && t(filter.label),
      ofBots.get() && t("records.bots"),
    ];
    const leaderboard = card(
      { title: t("records.title"), heading: "h1" },
      chip(t("records.filter"), chosen.filter(Boolean).join(" · "), filters),
      rankingTable(game, list, replayLink, measure),
      h("p", { class: "aside" }, t("records.rule")),
    );
    return page("narrow", leaderboard, ratingTable({ game }));
  };
});
