// Who is best: this month, of all time, and in each month that is over.

import { each, h, part } from "../../draw/dom.js";
import { signal } from "../../draw/signal.js";
import { resource } from "../../resource.js";
import { connection } from "../../socket.js";
import { isolated, language, listText, numberText, textOf } from "../../text.js";
import { choice } from "../../ui/controls.js";
import { icon } from "../../ui/icon.js";
import { card } from "../../ui/layout.js";
import { errorLine } from "../../ui/pages.js";
import { scoresRow, scoresTable } from "../../ui/scores.js";

const t = textOf("groups", "party");

/** @param {string} month like 2027-01 */
const monthName = (month) =>
  new Date(`${month}-15`).toLocaleDateString(language(), { month: "long", year: "numeric", calendar: "gregory" });

/** @param {wire.GroupLine[]} lines @param {string} played the heading of what `races` counts @param {string} [caption] */
export function linesTable(lines, played, caption) {
  /** @param {wire.GroupLine} line */
  function row({ player, name, rank, races, wins, points }) {
    const who = [h("span", { class: "rank" }, numberText(rank, 0)), h("bdi", { translate: "no" }, name)];
    const figures = [races, wins, points].map((figure) => numberText(figure, 0));
    return scoresRow(player === connection.player, who, figures);
  }
  const heads = [t("series.racer"), played, t("series.column.wins"), t("series.column.points")];
  return scoresTable({ heads, caption }, each(lines, "player", row));
}

/** @param {wire.Champions} champions */
const championsRow = ({ month, lines }) =>
  h(
    "li",
    {},
    icon("cup"),
    h("div", {}, h("b", { translate: "no" }, listText(lines.map(({ name }) => isolated(name))))),
    h("small", {}, monthName(month)),
  );

/** @type {Part<groups.Live>} */
export const tableCard = part((props) => {
  const period = signal(/** @type {"month" | "all"} */ ("month"));
  const changes = () => JSON.stringify([props().group.month, props().group.table, props().group.members.length]);
  /** @type {Resource<wire.GroupTables>} */
  const longer = resource(() => `${props().path}/tables#${changes()}`);
  return () => {
    const [{ month, table }, { allTime = [], champions = [] } = {}] = [props().group, longer.value];
    const lines = period.get() === "month" ? table : allTime;
    const periods = /** @type {["month" | "all", string][]} */ ([
      ["month", monthName(month)],
      ["all", t("group.allTime")],
    ]);
    return card(
      { title: t("group.table"), kind: "group-table" },
      choice(t("group.table"), periods, period.get(), period.set),
      longer.error && period.get() === "all" && errorLine(longer.error),
      lines.length > 0 && linesTable(lines, t("group.races")),
      h("p", { class: "aside" }, t(lines.length > 0 ? "series.points" : "group.table.empty")),
      champions.length > 0 && [
        h("h3", {}, t("group.champions")),
        h(
          "ol",
          { class: "rows champions" },
          (period.get() === "all" ? champions : champions.slice(0, 1)).map(championsRow),
        ),
      ],
    );
  };
});
