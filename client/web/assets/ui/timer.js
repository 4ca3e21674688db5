import { serverNow } from "../clock.js";
import { h, setText } from "../dom.js";
import { t } from "../text.js";

/** @param {Element} el */
function show(el) {
  const seconds = Math.max(Math.ceil((Number(el.getAttribute("data-until")) - serverNow()) / 1000), 0);
  setText(el, t("room.startsIn", { seconds }));
}

/** Says how long it is until the next round, and keeps counting. @param {number} instant */
export function startsIn(instant) {
  const el = h("p", { class: "starts-in", role: "timer", "data-until": instant });
  show(el);
  return el;
}

export const tickTimers = () => document.querySelectorAll("[data-until]").forEach(show);
