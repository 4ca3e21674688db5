import { h } from "../dom.js";
import { games } from "../games/games.js";
import { saved } from "../saved.js";
import { t } from "../text.js";
import { choice, menu } from "../ui/controls.js";
import { replayLink, table } from "./table.js";

const PERIODS = /** @type {const} */ (["day", "week", "all"]);

const savedView = saved("records", { game: "mines", category: "beginner", period: "all" });

/** The leaderboards. @returns {Part} */
export function recordsScreen() {
  let view = savedView.get();
  const [categories, rows] = [h("div"), h("div")];

  /** @param {Partial<typeof view>} change */
  function show(change) {
    view = { ...view, ...change };
    savedView.set(view);
    rows.replaceChildren(table(`api/leaderboards/${view.game}/${view.category}?period=${view.period}`, replayLink));
  }

  /** @param {string} name */
  function showGame(name) {
    const game = games[name];
    show({ game: name, category: game.categories.includes(view.category) ? view.category : game.categories[0] });
    /** @type {[string, string][]} */
    const values = game.categories.map((category) => [category, game.describeCategory(category)]);
    categories.replaceChildren(menu(t("records.category"), values, view.category, (category) => show({ category })));
  }

  showGame(view.game);
  const card = h(
    "section",
    { class: "card" },
    h("h1", {}, t("records.title")),
    choice(
      t("settings.game"),
      Object.values(games).map(({ name }) => [name, t(`${name}.name`)]),
      view.game,
      showGame,
    ),
    categories,
    choice(
      t("records.period"),
      PERIODS.map((period) => [period, t(`records.period.${period}`)]),
      view.period,
      (period) => show({ period }),
    ),
    rows,
    h("p", { class: "aside" }, t("records.rule")),
  );
  return { el: h("div", { class: "page narrow" }, card) };
}
