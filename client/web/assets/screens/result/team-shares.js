import "../../style/party.css";
import { each, h } from "../../draw/dom.js";
import { connection } from "../../socket.js";
import { percentText, textOf } from "../../text.js";
import { nameTag } from "../../ui/name.js";
import { sharesBoards, teamsOf, teamTag } from "../room/teams.js";

const t = textOf("party");

/** Who did what on the viewer's board, or on every board for someone who had none. @param {wire.Room} room */
export function sharesTable(room) {
  if (!room.ended || !sharesBoards(room)) return false;
  const teams = teamsOf(room.ended.standings);
  const own = teams.filter((mates) => mates.some(({ player }) => player === connection.player));
  const heads = /** @type {const} */ (["team.share", "team.mines"]);
  return (own.length > 0 ? own : teams).map((mates) => {
    const whole = mates.reduce((sum, { share = 0 }) => sum + share, 0) || 1;
    return h(
      "table",
      { class: "scores shares" },
      h("caption", {}, t("team.shares")),
      h(
        "thead",
        {},
        h(
          "tr",
          {},
          h("th", { scope: "col" }, teamTag(mates[0].team ?? 0, room.play).name),
          heads.map((key) => h("th", { scope: "col" }, t(key))),
        ),
      ),
      h(
        "tbody",
        {},
        each(
          [...mates].sort((a, b) => (b.share ?? 0) - (a.share ?? 0)),
          ({ player }) => player,
          (mate) =>
            h(
              "tr",
              { class: mate.player === connection.player && "own" },
              h("th", { scope: "row" }, h("div", {}, nameTag(mate))),
              h("td", {}, percentText((mate.share ?? 0) / whole)),
              h("td", {}, String(mate.mines)),
            ),
        ),
      ),
    );
  });
}
