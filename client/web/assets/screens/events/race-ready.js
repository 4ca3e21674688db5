// Tells an entrant that their race is ready, on whatever screen they are.

import "../../style/events.css";
import { linkTo, route } from "../../address.js";
import { tickingNow } from "../../clock.js";
import { h, part } from "../../draw/dom.js";
import { onDispose, watch } from "../../draw/signal.js";
import { playCue } from "../../feedback.js";
import { roomScreens } from "../../preload.js";
import { isDuelling, joinRoom } from "../../room-actions.js";
import { atRoom, state } from "../../state.js";
import { isolated, textOf, timeText } from "../../text.js";
import { button } from "../../ui/controls.js";

const t = textOf("events");

/** @type {Part<{ label: "event.startsBy" | "event.nextIn", until: number }>} */
export const timeLeft = part((props) => () => {
  const left = Math.ceil((props().until - tickingNow()) / 1000) * 1000;
  return h("p", { class: "time-left", role: "timer" }, left > 0 && t(props().label, { time: timeText(left, 0) }));
});

/** @param {string} room */
export async function goToRace(room) {
  await roomScreens.match.load();
  await joinRoom(room, "player");
}

export const raceReadyBanner = part(() => {
  // Someone who is in their race's room, and on its screen, needs no banner.
  const waiting = () =>
    state.calls.find(({ room }) => room !== state.room?.code || !["r", "events"].includes(route().page));
  watch(
    () => waiting()?.room,
    (room) => {
      if (!room) return;
      playCue("go");
      const { title } = document; // for a tab that is behind others
      document.title = `● ${t("event.go")} · ${title}`;
      onDispose(() => {
        document.title = title;
      });
    },
  );
  return () => {
    const call = waiting();
    if (!call && isDuelling()) {
      const back = h("a", { class: "button", ...linkTo(`r/${state.room?.code}`) }, t("home.return"));
      return !atRoom() && h("div", { class: "call" }, h("p", { role: "alert" }, t("event.duelOn")), back);
    }
    return (
      !route().search.includes("screen") &&
      call &&
      h(
        "div",
        { class: "call" },
        h("p", { role: "alert" }, t("event.called", { name: isolated(call.name), round: call.round })),
        timeLeft({ label: "event.startsBy", until: call.until }),
        button(t("event.go"), () => goToRace(call.room), { icon: "flag" }),
      )
    );
  };
});
