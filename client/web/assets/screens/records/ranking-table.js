import { linkTo } from "../../address.js";
import { each, h } from "../../draw/dom.js";
import { connection } from "../../socket.js";
import { dateText, outcomeText, textOf } from "../../text.js";
import { nameOf } from "../../ui/name.js";
import { pagedList } from "../../ui/paged-list.js";
import { figuresLine, runMarks } from "../player/stats.js";

const t = textOf("records");

/** @param {wire.Row} row */
export const replayLink = (row) => row.result && h("a", linkTo(`results/${row.result}`), t("replay.link"));

/** A table's route, asking for the viewer's own row too. @param {string} path with a query already begun */
export const withOwnRow = (path) => `${path}&player=${connection.player}`;

/**
 * A ranking, with the viewer's own row marked, or added if it is further down.
 *
 * @template {wire.Table} Page
 * @param {string} game
 * @param {Pages<Page>} list
 * @param {(row: wire.Row) => Child} link what a row leads to
 * @param {Measure} [measure] what it is ranked by, if not by its outcome
 */
export function rankingTable(game, list, link, measure) {
  const score =
    measure && ((/** @type {{ figures?: Untyped }} */ { figures }) => measure.text(figures?.[measure.field] ?? 0));
  // Someone who improves between two pages is on both.
  const rows = [...new Map(list.all().flatMap((page) => page.rows.map((row) => [row.player, row]))).values()];
  const own = !rows.some(({ player }) => player === connection.player) && list.all().at(-1)?.own;
  /** @param {wire.Row} row */
  const line = (row) =>
    h(
      "li",
      { class: row.player === connection.player && "own", "data-status": row.status },
      h("span", { class: "rank" }, row.rank ? String(row.rank) : ""),
      h(
        "div",
        {},
        h("a", linkTo(`players/${row.player}`), h("bdi", { translate: "no" }, nameOf(row))),
        h("small", {}, [score && outcomeText(row), dateText(row.at), ...runMarks(row)].filter(Boolean).join(" · ")),
        figuresLine(game, row),
      ),
      h("span", { class: "outcome" }, (score ?? outcomeText)(row)),
      link(row),
    );
  return pagedList(list, each(own ? [...rows, own] : rows, "player", line), t("table.empty"));
}
