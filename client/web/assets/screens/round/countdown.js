import { tickingNow } from "../../clock.js";
import { h, part } from "../../draw/dom.js";
import { watch } from "../../draw/signal.js";
import { playCue } from "../../feedback.js";
import { categoryName } from "../../games/registry.js";
import { textOf } from "../../text.js";

const t = textOf("party", "round");

/** @type {Part<{ room: wire.Room, note?: Child }>} */
export const countdown = part((props) => {
  const planned = props().room.startsAt;
  const left = () => Math.max(Math.ceil((props().room.startsAt - tickingNow()) / 1000 - 0.05), 1);
  watch(left, () => playCue("count"));
  scrollTo(0, 0);
  return () => {
    const { room } = props();
    return h(
      "div",
      { class: "countdown" },
      h("h1", {}, t("room.getReady")),
      h("p", { class: "count", role: "timer" }, String(left())),
      h("p", {}, categoryName(room)),
      props().note,
      room.public && h("p", { class: "aside" }, t("room.public")),
      h("p", { class: "aside", role: "status" }, room.startsAt > planned && !room.interrupted && t("room.loading")),
    );
  };
});

/** Says how long it is until the next round. @type {Part<{ instant: number }>} */
export const startsIn = part((props) => () => {
  const seconds = Math.max(Math.ceil((props().instant - tickingNow()) / 1000), 0);
  return h("p", { class: "starts-in", role: "timer" }, t("room.startsIn", { seconds }));
});
