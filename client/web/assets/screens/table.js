import { linkTo } from "../address.js";
import { h } from "../dom.js";
import { connection } from "../socket.js";
import { dateText, outcomeText, t } from "../text.js";
import { pagedList } from "../ui/pages.js";

/** @param {wire.Row} row */
export const replayLink = (row) => (row.result ? h("a", linkTo(`results/${row.result}`), t("replay.link")) : undefined);

/**
 * A ranking, with the viewer's own row marked, or added if it is further down.
 *
 * @template {wire.Table} Page
 * @param {string} path with a query already begun
 * @param {(row: wire.Row) => HTMLElement | undefined} link what a row leads to
 * @param {(page: Page) => void} [loaded]
 */
export function table(path, link, loaded) {
  const own = h("ol", { class: "rows" });
  let ownListed = false;
  /** @param {wire.Row} row */
  const line = (row) =>
    h(
      "li",
      { class: row.player === connection.player ? "own" : "", "data-status": row.status },
      h("span", { class: "rank" }, row.rank ? String(row.rank) : ""),
      h("div", {}, h("a", linkTo(`players/${row.player}`), h("bdi", {}, row.name)), h("small", {}, dateText(row.at))),
      h("span", { class: "outcome" }, outcomeText(row)),
      link(row),
    );
  /** @param {Page} page */
  function rows(page) {
    loaded?.(page);
    ownListed ||= page.rows.some((row) => row.player === connection.player);
    own.replaceChildren(...(page.own && !ownListed ? [line(page.own)] : []));
    return page.rows.map(line);
  }
  return h("div", {}, pagedList(`${path}&player=${connection.player}`, rows, t("table.empty")), own);
}
