// How a round went, in words.

import { h } from "../../draw/dom.js";
import { connection } from "../../socket.js";
import { roleIn } from "../../state.js";
import { isolated, ordinalText, textOf, timeText, tOr } from "../../text.js";
import { nameOf } from "../../ui/name.js";
import { playOf } from "../round/board.js";

const t = textOf("round");

/** @param {wire.Room} room */
export const ownStanding = (room) => room.ended?.standings.find(({ player }) => player === connection.player);

/** Racers who are level share a rank, as they do in a series' table. @param {wire.Standing[]} standings @param {string} player */
export function rankOf(standings, player) {
  let place = standings.findIndex((standing) => standing.player === player);
  while (standings[place]?.level) place--;
  return place + 1;
}

/** The viewer's place, and how far they were from the winner. Anyone who was not close is told the winner's lead. @param {wire.Standing[]} standings */
function gapLine(standings) {
  const [first, second] = standings;
  const own = standings.find(({ player }) => player === connection.player);
  // Times are shown cut to hundredths, and the gap must be their difference.
  const cut = (/** @type {wire.Standing} */ { timeMs }) => timeMs - (timeMs % 10);
  const between = (/** @type {wire.Standing} */ run) => timeText(Math.abs(cut(run) - cut(first)));
  const place =
    own &&
    own !== first &&
    t("verdict.place", { place: ordinalText(rankOf(standings, own.player)), count: standings.length });
  let gap = "";
  if (own && own !== first && own.status === "finished")
    gap = t("verdict.behind", { time: between(own), name: isolated(nameOf(first)) });
  else if (second.status === "finished" && own === first)
    gap = t("verdict.ahead", { time: between(second), name: isolated(nameOf(second)) });
  else if (second.status === "finished") gap = t("verdict.wonBy", { time: between(second) });
  else if (first.status === "finished") gap = t(own === first ? "verdict.onlyYou" : "verdict.onlyOne");
  return (place || gap) && h("p", { class: "gap" }, [place, gap].filter(Boolean).join(" · "));
}

/** What a restart means for this round, or "". The day's page says the same of a daily try. @param {wire.Room} room */
export function interruptionText({ interrupted, ended, daily, practice }) {
  if (!interrupted && !ended?.interrupted) return "";
  if (daily && !practice) return t("daily.interrupted");
  return t(ended ? "verdict.interrupted" : "arena.interrupted");
}

/** How the viewer's own round went, or "" for someone who had none. @param {wire.Room} room */
function ownOutcome(room) {
  const me = room.racers.find(({ player }) => player === connection.player);
  const own = room.boards[connection.player]?.status; // teammates may have played on
  if (own === "resigned") return t("verdict.resigned");
  if (!me || me.status === "playing") return "";
  if (me.status === "finished") return t("verdict.finished", { time: timeText(me.timeMs ?? 0) });
  if (me.status === "out") return playOf(room)?.explainMine(room.boards[me.player].view) ?? "";
  if (me.status === "timeout" && room.cutShort) return t("verdict.cutShort");
  return tOr(`verdict.${me.status}`, "");
}

/**
 * @param {wire.Room} room
 * @param {string} [champion] who has won the series, if this round has ended one
 * @returns {{ title: string, lines: Child[], won: boolean }}
 */
export function resultWords(room, champion) {
  const own = ownOutcome(room);
  if (room.ended && champion) return { title: champion, lines: [own], won: true };
  if (!room.ended) {
    const { watch, delayMs = 0 } = room.settings;
    const seeing = own && watch === "fair" ? "" : tOr(`verdict.watch.${watch}`, "", { seconds: delayMs / 1000 });
    const next = !room.boards[connection.player] && roleIn(room) === "player" ? t("verdict.nextRound") : "";
    const waiting = own && room.racers.some(({ status }) => status === "playing") ? t("verdict.waiting") : "";
    return { title: own, lines: [waiting, next, seeing], won: room.boards[connection.player]?.status === "finished" };
  }
  const [first] = room.ended.standings;
  const [solved, mine] = [first.status === "finished", first.player === connection.player];
  // If nobody solved it and all are tied, there is no winner.
  if (!solved && room.ended.standings.slice(1).every(({ level }) => level)) {
    return { title: t("verdict.over"), lines: [own], won: false };
  }
  if (mine && room.ended.standings.length === 1) return { title: t("verdict.solved"), lines: [own], won: true };
  const title = t(mine ? "verdict.youWin" : "verdict.wins", { name: isolated(nameOf(first)) });
  const gap = !room.solo && gapLine(room.ended.standings);
  return { title, lines: [gap, own, solved ? "" : t("verdict.nobody")], won: mine };
}
