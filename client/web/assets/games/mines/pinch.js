import { listen } from "../../draw/dom.js";

/** @param {TouchList} touches two of them */
function spanOf([a, b]) {
  const middle = { x: (a.clientX + b.clientX) / 2, y: (a.clientY + b.clientY) / 2 };
  return { middle, length: Math.max(Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY), 1) };
}

/**
 * Two fingers zoom the board, and the spot between them stays between them.
 *
 * @param {HTMLElement} frame
 * @param {import("./zoom.js").Zoom} zoom
 */
export function listenToPinch(frame, zoom) {
  /** @type {{ size: number, length: number, spot: import("./zoom.js").Point } | undefined} */
  let start;

  /** @param {TouchEvent} event */
  function count({ touches }) {
    if (start) zoom.remember();
    const span = touches.length === 2 && spanOf(touches);
    start = span ? { size: zoom.size(), length: span.length, spot: zoom.spotAt(span.middle) } : undefined;
  }

  /** @param {TouchEvent} event */
  function move(event) {
    if (!start || event.touches.length !== 2) return;
    if (event.cancelable) event.preventDefault();
    const { middle, length } = spanOf(event.touches);
    zoom.to((start.size * length) / start.length, start.spot, middle);
  }

  listen(frame, "touchstart", count, { passive: true });
  listen(frame, "touchmove", move, { passive: false });
  listen(frame, "touchend", count);
  listen(frame, "touchcancel", count);
  // Safari zooms the page through an event of its own.
  frame.addEventListener("gesturestart", (event) => event.preventDefault());
}
