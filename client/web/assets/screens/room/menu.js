// All that is seldom needed of a room, in a sheet that every screen of it can open.

import { h, part } from "../../draw/dom.js";
import { joinRoom, leaveRoom } from "../../room-actions.js";
import { ask } from "../../socket.js";
import { may, roleIn } from "../../state.js";
import { textOf } from "../../text.js";
import { button } from "../../ui/controls.js";
import { confirmed, sheetButton } from "../../ui/dialog.js";
import { actions, fields } from "../../ui/layout.js";
import { reportButton, roomSubjects } from "../../ui/report.js";
import { accessFields, followKeys, waitingList } from "../lobby/access.js";
import { invitation, linkField, watchingLinks } from "../lobby/invite.js";
import { memberLists } from "../lobby/members.js";
import { pauseSwitch } from "../lobby/next-round.js";
import { groupParts, homeOf } from "./group-parts.js";
import { isWatchCode } from "./watch-code.js";

const t = textOf("party");

/** @param {() => void} done */
async function endRound(done) {
  if (!(await confirmed(t("host.end.sure"), t("host.end")))) return;
  await ask({ type: "endRound" });
  done();
}

/** @type {Part<{ room: wire.Room, done(): void }>} */
const menu = part((props) => {
  const keys = followKeys(() => props().room);
  return () => {
    const { room, done } = props();
    const [{ code, phase }, group] = [room, homeOf(room)];
    const between = phase === "lobby" || phase === "ended";
    const other = roleIn(room) === "player" ? "spectator" : "player";
    return fields(
      waitingList(room),
      may(room, "endRound") && !between && button(t("host.end"), () => endRound(done), { icon: "stop" }),
      pauseSwitch(room),
      h("div", {}, memberLists(room, true)),
      may(room, "access") && accessFields(room, keys()),
      !isWatchCode(code) && [
        h("h3", {}, t("lobby.invite")),
        // The lobby has the first of these in view.
        group
          ? phase !== "lobby" && groupParts.get()?.groupDoor({ group })
          : [phase !== "lobby" && invitation(code), linkField(code), groupParts.get()?.keepButton({ room })],
        watchingLinks({ code, screenKey: keys()?.screen }),
      ],
      between &&
        actions(
          !isWatchCode(code) && button(t(`lobby.become.${other}`), () => joinRoom(code, other).then(done)),
          button(t("room.leave"), leaveRoom, { icon: "exit" }),
        ),
      room.chatOff && reportButton(roomSubjects(room)), // or else it is under the chat
    );
  };
});

/**
 * Opens the room's menu. It shows the host how many are waiting to be let in.
 *
 * @param {() => wire.Room} room
 * @param {string} kind
 */
export function menuButton(room, kind) {
  const waiting = room().knocks?.length ?? 0;
  return h(
    "span",
    { class: "counted" },
    sheetButton(t("room.menu"), (done) => menu({ room: room(), done }), { icon: "more", kind }),
    waiting > 0 && h("span", { class: "badge", role: "status", title: t("access.waiting") }, String(waiting)),
  );
}
