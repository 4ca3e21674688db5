// What the boards of all games have in common.

import { tickingNow } from "../clock.js";
import { h, part } from "../draw/dom.js";
import { takesText } from "../keys.js";
import { textOf } from "../text.js";

const t = textOf("round");

/** Covers a board while its racer is frozen. @type {Part<{ until: number }>} */
export const freezeOverlay = part((props) => () => {
  const seconds = props().until > 0 ? Math.ceil((props().until - tickingNow()) / 1000) : 0;
  return h("p", { class: "ice", role: "timer" }, seconds > 0 && t("arena.frozen", { seconds }));
});

/** A round begins with the keys working, unless they are in the middle of a line of chat. @param {HTMLElement} grid */
export function takeFocus(grid) {
  const focused = document.activeElement;
  const typing = takesText(focused) && focused.value && !focused.readOnly && focused.offsetParent;
  if (!typing) grid.focus({ preventScroll: true });
}

/**
 * The cell whose element an event came from, or -1.
 *
 * @param {Event} event
 */
export function cellOf(event) {
  const el = event.target instanceof Element && event.target.closest("[data-cell]");
  return el ? Number(el.getAttribute("data-cell")) : -1;
}
