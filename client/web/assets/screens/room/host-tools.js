// What the host can do at any moment, on any screen.

import { h } from "../../draw/dom.js";
import { ask } from "../../socket.js";
import { may } from "../../state.js";
import { textOf } from "../../text.js";
import { button, toggle } from "../../ui/controls.js";
import { confirmed, openDialog } from "../../ui/dialog.js";
import { accessSwitches, waitingList } from "../lobby/access.js";
import { memberLists } from "../lobby/members.js";

const t = textOf("party");

/** @param {wire.Room} room */
export const pauseSwitch = (room) =>
  may(room, "pause") &&
  room.scores?.over === false &&
  toggle(t("series.pause"), Boolean(room.paused), (paused) => ask({ type: "pause", paused }));

/** @param {() => void} done */
async function endRound(done) {
  if (!(await confirmed(t("host.end.sure"), t("host.end")))) return;
  await ask({ type: "endRound" });
  done();
}

/** @param {wire.Room} room @param {() => void} done */
const tools = (room, done) => [
  waitingList(room),
  may(room, "endRound") &&
    (room.phase === "playing" || room.phase === "countdown") &&
    button(t("host.end"), () => endRound(done), { icon: "stop" }),
  pauseSwitch(room),
  may(room, "access") && accessSwitches(room),
  h("div", {}, memberLists(room)),
];

/**
 * Opens the host's tools. It shows how many are waiting to be let in.
 *
 * @param {() => wire.Room} room
 * @param {string} kind
 */
export function hostButton(room, kind) {
  const open = () => void openDialog(t("host.tools"), (done) => tools(room(), done));
  const waiting = room().knocks?.length ?? 0;
  return (
    may(room(), "mute") &&
    h(
      "span",
      { class: "host-button" },
      button(t("host.tools"), open, { icon: "person", kind }),
      waiting > 0 && h("span", { class: "badge", role: "status", title: t("access.waiting") }, String(waiting)),
    )
  );
}
