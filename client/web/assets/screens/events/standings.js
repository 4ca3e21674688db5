import { linkTo } from "../../address.js";
import { each, h } from "../../draw/dom.js";
import { connection } from "../../socket.js";
import { textOf, tOr } from "../../text.js";
import { card } from "../../ui/layout.js";
import { scoresRow, scoresTable } from "../../ui/scores.js";
import { podium } from "../result/podium.js";
import { formatOf } from "./formats.js";
import { badge, figure, namesIn } from "./labels.js";

const t = textOf("events", "party");

/** @param {wire.Event} event */
export function standingsCard(event) {
  const { standings, state, classroom } = event;
  const [format, nameOf, ranked] = [formatOf(event), namesIn(event), state !== "waiting"];
  const columns = ranked ? format.columns(event) : [];
  /** @param {wire.EventStanding} line */
  function row(line) {
    const { player, rank, status, alias } = line;
    const name = h("bdi", {}, nameOf(player));
    const hasPage = !classroom && line.name && !line.team && !format.kept;
    const who = [
      ranked &&
        rank > 0 &&
        (!format.rankedOnlyAtTheEnd || state === "over") &&
        h("span", { class: "rank" }, figure(rank)),
      hasPage ? h("a", linkTo(`players/${player}`), name) : name,
      alias && h("small", {}, h("bdi", {}, alias)),
      status !== "in" && (state !== "over" || status !== "absent") && badge(tOr(`event.status.${status}`, status)),
    ];
    const values = columns.map(([, cell]) => cell(line));
    return scoresRow(player === connection.player, who, values);
  }
  const best = standings.filter(({ rank, status }) => rank > 0 && rank <= 3 && status !== "disqualified");
  const heads = [t("series.racer"), ...columns.map(([head]) => head)];
  return card(
    { title: t(ranked ? "event.standings" : "event.field"), kind: "standings" },
    state === "over" &&
      best.length > 1 &&
      event.standings.some(({ rank }) => rank > 1) &&
      podium(best.map(({ player, rank }, i) => ({ name: nameOf(player), rank, seat: i + 1, plain: true }))),
    standings.length === 0
      ? h("p", { class: "aside" }, t(classroom && event.entrants > 0 ? "event.classroom.hidden" : "event.nobody"))
      : scoresTable({ heads, kind: classroom ? "pupils" : "" }, each(standings, "player", row)),
    ranked && format.standingsNote && h("p", { class: "aside" }, format.standingsNote()),
  );
}
