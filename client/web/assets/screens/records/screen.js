import { savedValue } from "../../browser-storage.js";
import { h, part } from "../../draw/dom.js";
import { signal } from "../../draw/signal.js";
import { games } from "../../games/registry.js";
import { savedLeaderboard } from "../../last-played.js";
import { textOf } from "../../text.js";
import { choice, gameChoice, named, toggle } from "../../ui/controls.js";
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
    const view = savedLeaderboard().get();
    const game = games[view.game];
    const [measure, { measures = [], filter } = {}] = [measureOf(game), game.runFigures];
    const orders = [{ order: "time", label: /** @type {const} */ ("trend.timeMs") }, ...measures];
    const leaderboard = card(
      { title: t("records.title"), heading: "h1" },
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
          measure?.order ?? "time",
          savedOrder.set,
        ),
      filter && toggle(t(filter.label), savedFilter(filter).get(), savedFilter(filter).set),
      toggle(t("records.bots"), ofBots.get(), ofBots.set),
      rankingTable(game.name, list, replayLink, measure),
      h("p", { class: "aside" }, t("records.rule")),
    );
    return page("narrow", leaderboard, ratingTable({ game: view.game }));
  };
});
