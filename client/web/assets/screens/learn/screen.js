// The Learn tab: what each game has to teach.

import { h, part } from "../../draw/dom.js";
import { games } from "../../games/registry.js";
import { t } from "../../text.js";
import { page } from "../../ui/layout.js";

/** @type {Part<Route>} */
export const screen = part(() => () => {
  const modules = Object.values(games).flatMap(({ learnCard }) => (learnCard ? [learnCard.get()] : []));
  // They are drawn together, so that none moves another.
  const cards = modules.every(Boolean) && modules.map((module) => module?.learnCard({}));
  return page("columns profile", h("h1", { class: "unseen" }, t("tab.learn")), cards);
});
