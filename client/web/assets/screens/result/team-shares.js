import "../../style/party.css";
import { each } from "../../draw/dom.js";
import { connection } from "../../socket.js";
import { percentText, textOf } from "../../text.js";
import { nameTag } from "../../ui/name.js";
import { scoresRow, scoresTable } from "../../ui/scores.js";
import { sharesBoards, teamsOf, teamTag } from "../room/teams.js";

const t = textOf("party");

/** Who did what on the viewer's board, or on every board for someone who had none. @param {wire.Room} room */
export function sharesTable(room) {
  if (!room.ended || !sharesBoards(room)) return false;
  const teams = teamsOf(room.ended.standings);
  const own = teams.filter((mates) => mates.some(({ player }) => player === connection.player));
  return (own.length > 0 ? own : teams).map((mates) => {
    const whole = mates.reduce((sum, { share = 0 }) => sum + share, 0) || 1;
    const heads = [teamTag(mates[0].team ?? 0, room.play).name, t("team.share"), t("team.mines")];
    const byShare = [...mates].sort((a, b) => (b.share ?? 0) - (a.share ?? 0));
    const rows = each(byShare, "player", (mate) => {
      const values = [percentText((mate.share ?? 0) / whole), String(mate.mines)];
      return scoresRow(mate.player === connection.player, nameTag(mate), values);
    });
    return scoresTable({ heads, kind: "shares", caption: t("team.shares") }, rows);
  });
}
