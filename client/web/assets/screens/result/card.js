import { linkTo } from "../../address.js";
import { h } from "../../draw/dom.js";
import { describe, practiceIn } from "../../games/registry.js";
import { connection } from "../../socket.js";
import { isRacing, may } from "../../state.js";
import { textOf, tOr } from "../../text.js";
import { button } from "../../ui/controls.js";
import { interruptionText, ownStanding } from "./wording.js";

const t = textOf("round");

/** Whether the viewer's run is ranked and, if not, why. @param {wire.Room} room */
function ranking(room) {
  const own = ownStanding(room);
  if (room.match || room.queue) return "";
  if (room.practice) return t("ranked.practice");
  const practice = practiceIn(room);
  if (practice) return [t(practice.note), " ", h("a", linkTo(`players/${connection.player}`), t("home.me"))];
  if (own?.status !== "finished" || !room.ended?.saved) return "";
  if (own.ranked) return [t("ranked.yes"), " ", h("a", linkTo("records"), t("records.title"))];
  // An interrupted run needs no reason here, because the card already has a line about the restart.
  return own.unranked === "interrupted" ? "" : tOr(`ranked.${own.unranked}`, t("ranked.no"));
}

/** @param {wire.Room} room */
function upcoming(room) {
  const change = () => document.getElementById("settings")?.scrollIntoView({ behavior: "smooth" });
  return h(
    "p",
    { class: "aside upcoming" },
    `${t("verdict.next", { puzzle: describe(room.next) })} `,
    may(room, "configure") && button(t("verdict.change"), change, { kind: "link" }),
  );
}

/**
 * Says how things stand for someone who is not racing: while the others finish,
 * and at the end, with the way into the next round. There is no card while there is nothing to say.
 *
 * @param {wire.Room} room
 * @param {{ title: string, lines: Child[], won: boolean, best?: boolean }} words
 * @param {Child} details
 * @param {Child} next
 */
export function resultCard(room, { title, lines, won, best }, details, next) {
  if (isRacing(room) || (!room.ended && !title && !lines.some(Boolean))) return false;
  const [ranked, interrupted] = [ranking(room), room.ended && interruptionText(room)];
  return h(
    "section",
    { class: `card verdict${won ? " won" : ""}${best ? " best" : ""}` },
    h(
      "div",
      { role: "status" },
      title && h("h2", {}, title),
      lines.map((line) => (typeof line === "string" && line ? h("p", {}, line) : line)),
      ranked && h("p", { class: "aside ranking" }, ranked),
      interrupted && h("p", { class: "interruption" }, interrupted),
      room.ended?.saved === false && h("p", { class: "problem" }, t("verdict.unsaved")),
    ),
    room.ended && [
      details,
      h("div", { class: "next" }, next),
      !practiceIn(room) && !room.match && !room.queue && upcoming(room),
    ],
  );
}
