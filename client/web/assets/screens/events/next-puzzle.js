import { h, part } from "../../draw/dom.js";
import { textOf } from "../../text.js";
import { button } from "../../ui/controls.js";
import { followEvent } from "./follow.js";
import { goToRace } from "./race-ready.js";

const t = textOf("events");

/** Leads from one puzzle of an open event to the next. `done` is the room of the one just played. @type {Part<{ event: string, done: string, round?: number }>} */
export const nextPuzzle = part((props) => {
  const { now } = followEvent(props().event, { brief: true });
  return () => {
    const { own, state, rounds = 1 } = now.event ?? {};
    if (state && !own)
      return h("p", { class: "news", role: "status" }, t(state === "over" ? "reason.event_over" : "event.you.done"));
    if (!own?.room || own.room === props().done) return undefined;
    const { room, round } = own;
    return button(
      round === props().round ? t("event.tryAgain") : t("event.play", { round, rounds }),
      () => goToRace(room),
      { kind: "primary", icon: "flag" },
    );
  };
});
