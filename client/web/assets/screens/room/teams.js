// Shared boards, as lanes and standings show them: a team stands where one racer would.

import "../../style/team.css";
import { COMMON_BOARD } from "../../constants.js";
import { connection } from "../../socket.js";
import { textOf } from "../../text.js";

const t = textOf("party");

/** @param {number} team */
export const teamName = (team) => t("team.name", { team });

/** A team's name tag has its colour and no letter. @param {number} team @param {string} [play] */
export const teamTag = (team, play) => ({
  name: play === "coop" ? t("team.everyone") : teamName(team),
  seat: team,
  plain: true,
});

/**
 * Those who shared a board, in the order of the first of each.
 *
 * @template {{ team?: number }} Someone
 * @param {Someone[]} racers
 * @returns {Someone[][]}
 */
export const teamsOf = (racers) =>
  [...new Set(racers.map(({ team }) => team))].map((team) => racers.filter((racer) => racer.team === team));

/** @param {wire.Room} room */
export const sharesBoards = ({ racers }) => Boolean(racers[0]?.team);

/**
 * The room with one racer for each board. A team has the viewer's player id if they are in
 * it, and otherwise its first racer's, since the server lists its board under those.
 *
 * @param {wire.Room} room
 * @returns {wire.Room}
 */
export function bySide(room) {
  if (!sharesBoards(room)) return room;
  const racers = teamsOf(room.racers).map((mates) => {
    const { player, team = 0, progress } = mates.find((mate) => mate.player === connection.player) ?? mates[0];
    const last = mates.find(({ status }) => status === "playing") ?? mates.reduce(later);
    return {
      player,
      status: last.status,
      timeMs: last.timeMs,
      progress,
      team,
      mates,
      ...teamTag(team, room.play),
    };
  });
  const standings = teamsOf(room.ended?.standings ?? []).map(([first]) => ({
    ...first,
    ...racers.find(({ seat }) => seat === first.team),
    timeMs: racers.find(({ team }) => team === first.team)?.timeMs ?? 0,
  }));
  const boards = Object.fromEntries(
    racers.flatMap(({ player }) => (room.boards[player] ? [[player, room.boards[player]]] : [])),
  );
  const common = room.boards[COMMON_BOARD];
  if (common) {
    const lastOf = (/** @type {wire.Racer} */ mate) => common.last?.[room.racers.indexOf(mate)] ?? -1;
    boards[COMMON_BOARD] = { ...common, last: racers.map(({ mates }) => Math.max(...mates.map(lastOf))) };
  }
  return { ...room, racers, boards, ended: room.ended && { ...room.ended, standings } };
}

/** Of two teammates, the one whose status says how the board ended: who finished or lost it, or else who stopped last. @param {wire.Racer} a @param {wire.Racer} b */
function later(a, b) {
  const decided = (/** @type {wire.Racer} */ { status }) => status === "finished" || status === "out";
  return decided(a) || (!decided(b) && (a.timeMs ?? 0) >= (b.timeMs ?? 0)) ? a : b;
}
