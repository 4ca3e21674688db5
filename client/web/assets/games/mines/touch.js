// Taps and long presses. Panning is the browser's, and pinch.js zooms.

import { listen } from "../../draw/dom.js";
import { onDispose } from "../../draw/signal.js";
import { playCue } from "../../feedback.js";
import { cellOf } from "../board.js";
import { preferences } from "./preferences.js";

/** A finger that travels this many pixels is panning. */
const SLOP = 10;
/** A touch this soon after the board last slid is only stopping it. */
const GLIDE_MS = 120;
/** A board that has not slid for this long after the finger left has come to rest. */
const REST_MS = 400;

/** Follows whether a finger has set the board or the page moving. Scrolls that the page makes itself do not count. */
function followGlide() {
  let [panned, slidAt, liftedAt] = [false, -Infinity, -Infinity];
  const early = { capture: true, passive: true };
  // The browser cancels a pointer when it takes it over for panning.
  listen(window, "pointercancel", () => ([panned, liftedAt] = [true, Infinity]), early);
  listen(window, "touchend", () => (liftedAt = performance.now()), early);
  const mayGlide = () => panned && performance.now() - Math.max(slidAt, liftedAt) < REST_MS;
  listen(window, "scroll", () => (slidAt = mayGlide() ? performance.now() : slidAt), early);
  return {
    mayGlide,
    /** Reports whether a new touch finds it moving, which that touch then ends. @param {number} at */
    stop(at) {
      const moving = panned && at - slidAt < GLIDE_MS;
      panned = false;
      return moving;
    },
  };
}

/**
 * Nothing is sent until the finger is lifted, since until then it may still pan.
 * A long press shows what it will do, and is felt, as soon as it is one.
 *
 * @param {HTMLElement} grid
 * @param {import("./intents.js").Intents} intents
 */
export function listenToTouch(grid, intents) {
  /** @type {{ id: number, cell: number, x: number, y: number, timer: number, long: boolean, afterPan: boolean } | undefined} */
  let touch;
  const glide = followGlide();

  function end() {
    if (!touch) return;
    clearTimeout(touch.timer);
    touch = undefined;
    intents.press(-1);
  }

  function becomeLong() {
    if (!touch) return;
    touch.long = true;
    if (intents.showHold(touch.cell)) playCue("mark");
  }

  listen(window, "pointerdown", (event) => {
    const [afterPan, stopping] = [glide.mayGlide(), glide.stop(event.timeStamp)];
    end(); // a second finger is a pinch
    if (event.pointerType === "mouse" || !(event.target instanceof Node && grid.contains(event.target))) return;
    event.preventDefault(); // no imitation mouse events after this
    if (!event.isPrimary || event.button !== 0 || stopping) return;
    const timer = setTimeout(becomeLong, preferences.longPressMs.get());
    touch = {
      id: event.pointerId,
      cell: cellOf(event),
      x: event.clientX,
      y: event.clientY,
      timer,
      long: false,
      afterPan,
    };
    intents.press(touch.cell);
  });
  listen(grid, "pointermove", ({ pointerId, clientX, clientY }) => {
    if (touch?.id === pointerId && Math.hypot(clientX - touch.x, clientY - touch.y) > SLOP) end();
  });
  listen(grid, "pointerup", (event) => {
    if (touch?.id !== event.pointerId) return;
    const { cell, long } = touch;
    end();
    if (long) intents.hold(cell);
    else intents.tap(cell);
  });
  listen(grid, "pointercancel", end);
  // A busy page can hear of the touch before it hears of the glide's last steps.
  listen(window, "scroll", () => touch?.afterPan && end(), { capture: true, passive: true });
  onDispose(() => clearTimeout(touch?.timer));
}
