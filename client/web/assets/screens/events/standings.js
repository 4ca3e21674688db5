import { linkTo } from "../../address.js";
import { each, h } from "../../draw/dom.js";
import { connection } from "../../socket.js";
import { language, textOf, timeText, tOr } from "../../text.js";
import { podium } from "../scores.js";
import { badge, namesIn } from "./words.js";

const t = textOf("events", "party");

/** @typedef {[head: string, cell: (line: wire.EventStanding) => string]} Column */

const figure = (/** @type {number} */ value = 0) => value.toLocaleString(language());

/** @param {wire.Event} event @returns {Column[]} */
function columnsOf({ format, state, rounds = 1, pairings }) {
  /** A mark for each puzzle of an open event, by entrant: solved, tried, or yet to be. @type {Map<string, string[]>} */
  const marks = new Map();
  for (const { round, places: [place] = [] } of format === "open" ? pairings : []) {
    if (!place) continue;
    const own = marks.get(place.player) ?? Array(rounds).fill("·");
    own[round - 1] = place.rank === 1 ? "✓" : "✗";
    marks.set(place.player, own);
  }
  /** @type {Column} */
  const points = [t("series.column.points"), (line) => figure(line.points)];
  /** @type {Record<string, Column[]>} */
  const all = {
    swiss: [points, [t("event.buchholz"), (line) => figure(line.buchholz)]],
    knockout: [[t("event.seed"), (line) => figure(line.seed)]],
    open: [
      [t("event.puzzles"), (line) => (marks.get(line.player) ?? Array(rounds).fill("·")).join("")],
      [t("event.solved"), (line) => `${figure(line.points)}/${figure(rounds)}`],
      [t("event.time"), ({ timeMs }) => (timeMs ? timeText(timeMs, 1) : "–")],
    ],
    series: [[t("series.column.wins"), (line) => figure(line.wins)], points],
  };
  return state === "waiting" ? [] : (all[format] ?? [points]);
}

/** @param {wire.Event} event */
export function standingsCard(event) {
  const { standings, state, format, classroom } = event;
  const [columns, nameOf, ranked] = [columnsOf(event), namesIn(event), state !== "waiting"];
  /** @param {wire.EventStanding} line */
  function row(line) {
    const { player, rank, status, alias } = line;
    const name = h("bdi", {}, nameOf(player));
    const hasPage = !classroom && line.name && !line.team && format !== "series";
    return h(
      "tr",
      { class: player === connection.player && "own" },
      h(
        "th",
        { scope: "row" },
        h(
          "div",
          {},
          ranked &&
            rank > 0 &&
            (format !== "knockout" || state === "over") &&
            h("span", { class: "rank" }, figure(rank)),
          hasPage ? h("a", linkTo(`players/${player}`), name) : name,
          alias && h("small", {}, h("bdi", {}, alias)),
          status !== "in" && (state !== "over" || status !== "absent") && badge(tOr(`event.status.${status}`, status)),
        ),
      ),
      columns.map(([, cell]) => h("td", {}, cell(line))),
    );
  }
  const best = standings.filter(({ rank, status }) => rank > 0 && rank <= 3 && status !== "disqualified");
  const heads = [t("series.racer"), ...columns.map(([head]) => head)].map((head) => h("th", { scope: "col" }, head));
  return h(
    "section",
    { class: "card standings" },
    h("h2", {}, t(ranked ? "event.standings" : "event.field")),
    state === "over" &&
      best.length > 1 &&
      podium(best.map(({ player, rank }, i) => ({ name: nameOf(player), rank, seat: i + 1, plain: true }))),
    standings.length === 0
      ? h("p", { class: "aside" }, t(classroom && event.entrants > 0 ? "event.classroom.hidden" : "event.nobody"))
      : h(
          "table",
          { class: "scores" },
          h("thead", {}, h("tr", {}, heads)),
          h(
            "tbody",
            {},
            each(standings, ({ player }) => player, row),
          ),
        ),
    format === "swiss" && ranked && h("p", { class: "aside" }, t("event.buchholz.why")),
  );
}
