// Shows a member's call or challenge, on whatever screen the player is.

import "../../style/events.css";
import { serverNow } from "../../clock.js";
import { h, part } from "../../draw/dom.js";
import { onDispose, watch } from "../../draw/signal.js";
import { playCue } from "../../feedback.js";
import { write } from "../../resource.js";
import { joinRoom } from "../../room-actions.js";
import { isRacing, state } from "../../state.js";
import { isolated, textOf } from "../../text.js";
import { button } from "../../ui/controls.js";

const t = textOf("groups");

const dismiss = () => (state.beckoned = undefined);

export const beckoningBanner = part(() => {
  watch(
    () => (state.beckoned?.room === state.room?.code && !state.beckoned?.declined ? undefined : state.beckoned),
    (call) => {
      if (!call) return dismiss();
      playCue("go");
      const timer = setTimeout(dismiss, call.until - serverNow());
      onDispose(() => clearTimeout(timer));
    },
  );
  return () => {
    const { beckoned: call, room } = state;
    // It would move the board under a finger, so it waits for a game that has begun to end.
    if (!call || (room && isRacing(room) && room.startsAt > 0)) return undefined;
    const names = { from: isolated(call.from), name: isolated(call.name) };
    function notNow() {
      dismiss();
      return call?.duel && write("POST", `api/groups/${call.group}/calls`, { player: call.player, decline: true });
    }
    if (call.declined)
      return h(
        "div",
        { class: "call" },
        h("p", { role: "alert" }, t("group.declined", names)),
        button(t("dialog.close"), dismiss),
      );
    return h(
      "div",
      { class: "call" },
      h("p", { role: "alert" }, t(call.duel ? "group.challenged" : "group.calling", names)),
      button(t(call.duel ? "group.accept" : "group.come"), () => joinRoom(call.room, "player"), { icon: "flag" }),
      button(t("group.notNow"), notNow, { icon: "stop", kind: "bare" }),
    );
  };
});
