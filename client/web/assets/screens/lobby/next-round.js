import { h } from "../../draw/dom.js";
import { ask } from "../../socket.js";
import { isHost, may, memberIn, roleIn } from "../../state.js";
import { isolated, textOf } from "../../text.js";
import { button, toggle } from "../../ui/controls.js";
import { nameOf } from "../../ui/name.js";
import { startsIn } from "../round/countdown.js";
import { botsNote, hasMetNobody, searchAgain } from "./quick.js";

const t = textOf("party");

/** @param {wire.Room} room */
export const pauseSwitch = (room) =>
  may(room, "pause") &&
  room.scores?.over === false &&
  toggle(t("series.pause"), Boolean(room.paused), (paused) => ask({ type: "pause", paused }));

/** The host's Start button or a guest's Ready button, and a line on what the next round waits for. @param {wire.Room} room @returns {Child} */
export function nextRound(room) {
  const host = room.members.find((member) => member.player === room.host);
  const [midSeries, ended] = [Boolean(room.scores && !room.scores.over), room.phase === "ended"];
  const timer = room.nextAt > 0 && startsIn({ instant: room.nextAt });
  const say = (/** @type {string} */ text) => timer || h("p", { class: "aside" }, text);
  const ready = memberIn(room)?.ready ?? false;
  if (room.quick && (!ended || (hasMetNobody(room) && ready)))
    return [false, botsNote(room) || say(t("quick.searching"))];
  if (isHost(room) && !room.quick) {
    const guests = room.members.filter((member) => member.role === "player" && member !== host);
    const counts = { ready: guests.filter((member) => member.ready).length, count: guests.length };
    const start = ended ? (midSeries ? "room.nextRound" : "room.rematch") : "room.start";
    return [
      button(t(start), () => ask({ type: "start" }), { kind: "primary large" }),
      say(counts.count > 0 ? t("room.readyCount", counts) : t("room.alone")),
      pauseSwitch(room),
    ];
  }
  /** People who have come meanwhile are better rivals than bots. */
  const flip = async () => (hasMetNobody(room) && (await searchAgain(room))) || ask({ type: "ready", ready: !ready });
  const label = ready ? "room.unready" : ended && !midSeries ? "room.rematch" : "room.ready";
  const awaited =
    host && !room.quick ? t("room.waitingFor", { name: isolated(nameOf(host)) }) : t("room.waitingForPlayers");
  return [
    roleIn(room) === "player" &&
      !(midSeries && timer) &&
      button(t(label), flip, { kind: ready ? "large" : "primary large" }),
    room.paused && midSeries && h("p", { class: "aside" }, t("series.paused")),
    !hasMetNobody(room) && say(awaited),
  ];
}
