// The wins of all races in a room, which it keeps with no series set up.

import { h } from "../../draw/dom.js";
import { connection } from "../../socket.js";
import { numberText, textOf } from "../../text.js";
import { nameOf } from "../../ui/name.js";
import { winsAndPoints } from "./series-table.js";

const t = textOf("party");

const LEADERS = 3;

/** The leaders and the viewer, with their wins. @param {wire.Room} room */
export function tallyLine({ tally = [] }) {
  const isOwn = (/** @type {wire.Score} */ { player }) => player === connection.player;
  const wins = tally
    .filter((score, place) => (place < LEADERS && (score.wins > 0 || tally.length === 2)) || isOwn(score))
    .map((score) =>
      h(
        "span",
        {},
        h("bdi", {}, isOwn(score) ? t("member.you") : nameOf(score)),
        " ",
        h("b", {}, numberText(score.wins, 0)),
      ),
    );
  return tally[0]?.wins > 0 && h("p", { class: "tally" }, t("tally.title"), wins);
}

/** @param {wire.Room} room @param {number} [most] rows */
export const tallyTable = ({ tally }, most) => tally && winsAndPoints(t("tally.title"), tally.slice(0, most));
