import { savedValue } from "../../browser-storage.js";
import { h, part } from "../../draw/dom.js";
import { signal } from "../../draw/signal.js";
import { games } from "../../games/registry.js";
import { savedLeaderboard } from "../../last-played.js";
import { pagedResource } from "../../resource.js";
import { numberText, percentText, textOf } from "../../text.js";
import { choice, menu, toggle } from "../../ui/controls.js";
import { rankingTable, replayLink, withOwnRow } from "./ranking-table.js";
import { ratingTable } from "./ratings.js";

const t = textOf("records");

const PERIODS = /** @type {const} */ (["day", "week", "all"]);

const ORDERS = /** @type {const} */ ({
  time: "trend.timeMs",
  speed: "trend.perSecond",
  efficiency: "trend.efficiency",
});

/** @type {Record<string, (row: wire.Row) => string>} */
const SCORES = {
  speed: ({ figures }) => numberText(figures?.perSecond ?? 0, 2),
  efficiency: ({ figures }) => percentText(figures?.efficiency ?? 0),
};

const savedOrder = savedValue("records.by", "time");
const savedNoFlags = savedValue("records.noFlags", false);
const ofBots = signal(false);
const noFlags = () => Boolean(games[savedLeaderboard.get().game].hasFigures) && savedNoFlags.get();
const order = () => (games[savedLeaderboard.get().game].hasFigures ? savedOrder.get() : "time");

/** @param {Partial<ReturnType<typeof savedLeaderboard.get>>} change */
const show = (change) => savedLeaderboard.set({ ...savedLeaderboard.get(), ...change });

/** The leaderboards. @type {Part<Route>} */
export const screen = part(() => {
  /** @type {Pages<wire.Table>} */
  const list = pagedResource(() => {
    const { game, category, period } = savedLeaderboard.get();
    return withOwnRow(
      `api/leaderboards/${game}/${category}?period=${period}&by=${order()}&noFlags=${noFlags()}${ofBots.get() ? "&bots=true" : ""}`,
    );
  });
  return () => {
    const view = savedLeaderboard.get();
    const game = games[view.game];
    const card = h(
      "section",
      { class: "card" },
      h("h1", {}, t("records.title")),
      choice(
        t("settings.game"),
        Object.values(games).map(({ name }) => [name, t(`${name}.name`)]),
        view.game,
        (name) => show({ game: name, category: games[name].categories[0] }),
      ),
      menu(
        t("records.category"),
        game.categories.map((category) => [category, game.describeCategory(category)]),
        view.category,
        (category) => show({ category }),
      ),
      choice(
        t("records.period"),
        PERIODS.map((period) => [period, t(`records.period.${period}`)]),
        view.period,
        (period) => show({ period }),
      ),
      game.hasFigures &&
        choice(
          t("records.by"),
          Object.entries(ORDERS).map(([by, label]) => [by, t(label)]),
          order(),
          savedOrder.set,
        ),
      game.hasFigures && toggle(t("trend.noFlags"), noFlags(), savedNoFlags.set),
      toggle(t("records.bots"), ofBots.get(), ofBots.set),
      rankingTable(list, replayLink, SCORES[order()]),
      h("p", { class: "aside" }, t("records.rule")),
    );
    return h("div", { class: "page narrow" }, card, ratingTable({ game: view.game }));
  };
});
