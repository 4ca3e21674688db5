// The classic rules of the mouse. The right button marks as it goes down, and that
// is never taken back. The left one opens as it comes up. With both down, or the
// middle one, the first to come up chords, and the other then does nothing.

import { listen } from "../../draw/dom.js";
import { cellOf } from "../board.js";
import { preferences } from "./preferences.js";

const [LEFT, MIDDLE, RIGHT] = [0, 1, 2];
/** The left and the right button, in an event's `buttons`. */
const BOTH = 3;

/**
 * Mouse events, not pointer events, since only they report a second button.
 *
 * @param {HTMLElement} frame a press may begin on it and slide onto the cells
 * @param {import("./intents.js").Intents} intents
 */
export function listenToMouse(frame, intents) {
  /** What the next button to come up does. @type {"" | "open" | "chord"} */
  let gesture = "";

  const isInFrame = (/** @type {Event} */ { target }) => target instanceof Node && frame.contains(target);
  const cellIn = (/** @type {MouseEvent} */ event) => (isInFrame(event) ? cellOf(event) : -1);

  /** @param {number} cell */
  function showPress(cell) {
    const opening = preferences.clickChords.get() ? "tap" : "click";
    intents.press(gesture ? cell : -1, gesture === "chord" ? "chord" : opening);
  }

  /** @param {MouseEvent} event */
  function isOnScrollbar({ target, offsetX, offsetY }) {
    const scroller = target instanceof Element && target.matches(".scroller") && target;
    return scroller && (offsetX >= scroller.clientWidth || offsetY >= scroller.clientHeight);
  }

  // On the window, since the second button of a chord may go down off the board.
  listen(window, "mousedown", (event) => {
    const inside = isInFrame(event) && !isOnScrollbar(event);
    if (event.button > RIGHT || (!inside && !gesture)) return;
    const { button, buttons, ctrlKey, shiftKey } = event;
    const cell = cellIn(event);
    if (button === MIDDLE) event.preventDefault(); // or it would start to scroll
    if (button === MIDDLE || (buttons & BOTH) === BOTH || (button === LEFT && shiftKey)) {
      gesture = "chord";
    } else if (button === RIGHT || ctrlKey) {
      gesture = "";
      intents.mark(cell);
    } else if (preferences.opensOn.get() === "press" && intents.isClosed(cell)) {
      gesture = "";
      intents.tap(cell);
    } else {
      gesture = "open";
    }
    showPress(cell);
  });

  listen(window, "mouseup", (event) => {
    if (!gesture || event.button > RIGHT) return;
    const [cell, ended] = [cellIn(event), gesture];
    gesture = "";
    showPress(-1);
    if (ended === "chord") intents.chord(cell);
    else intents.tap(cell, preferences.clickChords.get());
  });

  listen(window, "mouseover", (event) => gesture && showPress(cellIn(event)));
  listen(window, "blur", () => {
    gesture = "";
    showPress(-1);
  });

  // Windows opens its menu as the button comes up, wherever the pointer has slid to by then.
  let pressedInside = false;
  listen(window, "pointerdown", (event) => (pressedInside = isInFrame(event)));
  listen(window, "keydown", () => (pressedInside = false));
  listen(window, "contextmenu", (event) => {
    if (pressedInside || isInFrame(event)) event.preventDefault();
  });
}
