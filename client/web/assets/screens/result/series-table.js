import { linkTo } from "../../address.js";
import { each, h } from "../../draw/dom.js";
import { connection } from "../../socket.js";
import { isolated, language, textOf } from "../../text.js";
import { folded } from "../../ui/layout.js";
import { nameOf, nameTag } from "../../ui/name.js";
import { scoresRow, scoresTable } from "../../ui/scores.js";
import { teamTag } from "../room/teams.js";
import { podium } from "./podium.js";

const t = textOf("party");

/** @param {wire.Series | undefined} series */
export function seriesName(series) {
  return series?.wins ? t("series.wins", { count: series.wins }) : t("series.rounds", { count: series?.rounds ?? 1 });
}

/** A team's line has its name in the viewer's language. @param {wire.Room} room */
const linesOf = ({ scores }) =>
  scores?.table.map((score) => (score.team ? { ...score, ...teamTag(score.team, scores.play) } : score)) ?? [];

/** Who has won the series, once it is over. @param {wire.Room} room */
export function champion(room) {
  const best = room.scores?.over && room.scores.play !== "coop" ? linesOf(room).filter(({ rank }) => rank === 1) : [];
  const names = new Intl.ListFormat(language()).format(best.map((score) => isolated(nameOf(score))));
  return best.length === 0 ? "" : t(best.length > 1 ? "series.shared" : "series.won", { name: names });
}

/** @param {wire.Room} room */
export const seriesLink = ({ event }) =>
  event && h("p", { class: "links" }, h("a", linkTo(`events/${event}`), t("series.page")));

/**
 * @param {string} caption
 * @param {wire.Score[]} lines
 * @param {number} [team] the viewer's
 */
export function winsAndPoints(caption, lines, team) {
  const heads = [t("series.racer"), t("series.column.wins"), t("series.column.points")];
  const rows = each(lines, "player", (score) => {
    const own = score.player === connection.player || Boolean(team && score.team === team);
    const who = [h("span", { class: "rank" }, String(score.rank)), nameTag(score)];
    return scoresRow(own, who, [String(score.wins), String(score.points)]);
  });
  return scoresTable({ heads, caption }, rows);
}

/**
 * The running table of a series, under its podium at the end.
 *
 * @param {wire.Room} room
 * @param {(score: wire.Score, place: number) => boolean} shown picks the rows
 */
export function scoreTable(room, shown) {
  const { scores } = room;
  if (!scores || scores.played === 0) return [];
  const team = room.members.find(({ player }) => player === connection.player)?.team;
  const caption = t("series.after", { series: seriesName(scores.series), played: scores.played });
  return [
    scores.over && scores.play !== "coop" && podium(linesOf(room)),
    scores.playOff && h("p", { class: "plan" }, t("series.playOff")),
    winsAndPoints(caption, linesOf(room).filter(shown), team),
  ];
}

/** How many rows are shown at first. More would push the next round's button off a phone's screen. */
const UNFOLDED = 5;

/** The leaders and the viewer, with the whole table a tap away. @param {wire.Room} room */
export function foldedTable(room) {
  if ((room.scores?.table.length ?? 0) <= UNFOLDED + 3) return scoreTable(room, () => true);
  const first = (/** @type {wire.Score} */ { player }, /** @type {number} */ place) =>
    place < UNFOLDED || player === connection.player;
  const rest = scoreTable(room, (score, place) => !first(score, place)).at(-1);
  return [scoreTable(room, first), folded(t("list.more"), rest)];
}
