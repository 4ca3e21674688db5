import { h, part } from "../draw/dom.js";
import { games } from "../games/games.js";
import { savedTable } from "../lately.js";
import { pages } from "../resource.js";
import { textOf } from "../text.js";
import { choice, menu } from "../ui/controls.js";
import { replayLink, table, withOwnRow } from "./table.js";

const t = textOf("records");

const PERIODS = /** @type {const} */ (["day", "week", "all"]);

/** @param {Partial<ReturnType<typeof savedTable.get>>} change */
const show = (change) => savedTable.set({ ...savedTable.get(), ...change });

/** The leaderboards. @type {Part<Route>} */
export const screen = part(() => {
  /** @type {Pages<wire.Table>} */
  const list = pages(() => {
    const { game, category, period } = savedTable.get();
    return withOwnRow(`api/leaderboards/${game}/${category}?period=${period}`);
  });
  return () => {
    const view = savedTable.get();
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
      table(list, replayLink),
      h("p", { class: "aside" }, t("records.rule")),
    );
    return h("div", { class: "page narrow" }, card);
  };
});
