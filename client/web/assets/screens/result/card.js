import { h } from "../../draw/dom.js";
import { isRacing } from "../../state.js";
import { textOf } from "../../text.js";
import { ranking } from "./details.js";
import { sharing } from "./sharing.js";
import { interruptionText } from "./wording.js";

const t = textOf("round");

/**
 * Says how things stand for someone who is not racing: while the others finish,
 * and at the end, with the way into the next round. There is no card while there is nothing to say.
 *
 * @param {wire.Room} room
 * @param {{ title: string, lines: Child[], won: boolean, best?: boolean }} words
 * @param {object} atTheEnd
 * @param {Child} [atTheEnd.standing] where the result leaves the viewer
 * @param {Child} [atTheEnd.next] the main button, and what goes with it
 * @param {Child} [atTheEnd.upcoming] what the next round will be
 */
export function resultCard(room, { title, lines, won, best }, { standing, next, upcoming }) {
  if (isRacing(room) || (!room.ended && !title && !lines.some(Boolean))) return false;
  const interrupted = room.ended && interruptionText(room);
  return h(
    "section",
    { class: `card verdict${won ? " won" : ""}${best ? " best" : ""}` },
    h(
      "div",
      { role: "status" },
      title && h("h2", {}, title),
      lines.map((line) => (typeof line === "string" && line ? h("p", {}, line) : line)),
      room.solo && ranking(room),
      room.ended &&
        room.cheers &&
        h(
          "p",
          {},
          Object.entries(room.cheers)
            .map((counted) => counted.join(" "))
            .join(" · "),
        ),
      interrupted && h("p", { class: "interruption" }, interrupted),
      room.ended?.saved === false && h("p", { class: "problem" }, t("verdict.unsaved")),
    ),
    room.ended && [standing, h("div", { class: "next" }, next), sharing({ room }), upcoming],
  );
}
