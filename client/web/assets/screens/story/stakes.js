// What a round will decide.

import { resource } from "../../resource.js";
import { isolated, listText, textOf } from "../../text.js";
import { nameOf } from "../../ui/name.js";
import { teamName } from "../room/teams.js";

const t = textOf("story");

/** @param {wire.Scores} scores @param {boolean} ended */
function seriesStakes({ series, played, playOff, table }, ended) {
  const [first, second] = table;
  const name = (/** @type {wire.Score} */ line) => isolated(line.team ? teamName(line.team) : nameOf(line));
  const close = table.filter(({ wins }) => wins + 1 === series?.wins && played > 0).map(name);
  const round = played + Number(!ended);
  const where = playOff
    ? t("stakes.playOff")
    : close.length > 0
      ? t("stakes.matchPoint", { names: listText(close.slice(0, 3)) })
      : series?.rounds
        ? t(round === series.rounds ? "stakes.lastRound" : "stakes.round", { round, rounds: series.rounds })
        : t("stakes.firstTo", { wins: series?.wins ?? 0 });
  const figure = (/** @type {wire.Score} */ line) => (series?.wins ? line.wins : line.points);
  return [
    where,
    played > 0 && second && `${name(first)} ${figure(first)}\u2060–\u2060${figure(second)} ${name(second)}`,
  ];
}

/** @param {wire.Group} [group] */
function monthStakes(group) {
  const [first, second] = group?.table ?? [];
  if (!second || group?.class) return "";
  const count = first.points - second.points;
  return t(count > 0 ? "stakes.month" : "stakes.monthLevel", {
    name: isolated(first.name),
    rival: isolated(second.name),
    count,
  });
}

/** Returns a function that gives them in a line. Only a member learns a group's. Call it in a part's setup. @param {() => wire.Room} room */
export function followStakes(room) {
  /** @type {Resource<wire.Group>} */
  const group = resource(() => (room().group ? `api/groups/${room().group}#${room().ended?.result}` : ""));
  return () => {
    const { match, scores, ended, racers, tally } = room();
    const cut = match?.final ? t("stakes.final") : match?.through && t("stakes.cut", { count: match.through });
    const lines = [
      cut,
      match?.rated && t("stakes.rated"),
      ...(scores && !scores.over ? seriesStakes(scores, Boolean(ended)) : []),
      monthStakes(group.value),
    ];
    const evening = tally?.[0]?.wins && t("stakes.tally", { name: isolated(nameOf(tally[0])), count: tally[0].wins });
    return lines.filter(Boolean).join(" · ") || evening || (ended || racers.length < 2 ? "" : t("stakes.first"));
  };
}
