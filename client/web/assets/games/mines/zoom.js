import { saved } from "../../saved.js";
import { t } from "../../text.js";
import { button } from "../../ui/controls.js";

// Sizes of a cell, in CSS pixels.
const LARGEST_FIT = 46;
const LARGEST = 64;
const FINGER = 32;
const POINTER = 20;
const SMALLEST = 3;
const STEP = 1.25;

const savedSize = saved("cellSize", 0);

/**
 * Sizes a board's cells. A board that is being played keeps cells large enough
 * to hit, and scrolls if it must; any other fits its frame.
 *
 * @param {HTMLElement} frame
 * @param {HTMLElement} scroller
 * @param {wire.MinesView} view
 */
export function zoom(frame, scroller, { width, height }) {
  let playing = false;
  let chosen = 0;
  let size = 0;
  let fit = 0;
  /** A cell to bring to the middle once there is a layout. */
  let wanted = -1;

  function layOut() {
    if (frame.clientWidth === 0) return;
    const border = 2 * scroller.clientLeft;
    const tallest = Number.parseFloat(getComputedStyle(scroller).maxHeight);
    const largest = Math.min((frame.clientWidth - border) / width, (tallest - border) / height, LARGEST_FIT);
    fit = Math.max(Math.floor(largest), SMALLEST);
    const least = playing ? savedSize.get() || (matchMedia("(pointer: coarse)").matches ? FINGER : POINTER) : 0;
    const middle = (/** @type {number} */ start, /** @type {number} */ span) => (start + span / 2) / (size || 1);
    let [x, y] = [middle(scroller.scrollLeft, scroller.clientWidth), middle(scroller.scrollTop, scroller.clientHeight)];
    if (wanted >= 0) [x, y] = [(wanted % width) + 0.5, Math.floor(wanted / width) + 0.5];
    wanted = -1;
    size = Math.max(chosen || least, fit);
    frame.style.setProperty("--cell", `${size}px`);
    scroller.scrollTo(x * size - scroller.clientWidth / 2, y * size - scroller.clientHeight / 2);
    out.disabled = size <= fit;
    into.disabled = size >= LARGEST;
    showEdges();
  }

  /** Shades the sides beyond which there is more board. */
  function showEdges() {
    const { scrollLeft, scrollTop, scrollWidth, scrollHeight, clientWidth, clientHeight } = scroller;
    frame.classList.toggle("more-left", scrollLeft > 1);
    frame.classList.toggle("more-up", scrollTop > 1);
    frame.classList.toggle("more-right", scrollLeft + clientWidth < scrollWidth - 1);
    frame.classList.toggle("more-down", scrollTop + clientHeight < scrollHeight - 1);
  }

  /** @param {number} factor */
  function scale(factor) {
    chosen = Math.min(Math.max(Math.round(size * factor), fit), LARGEST);
    // Zooming in on a board that already fits says nothing about larger boards.
    if (playing && fit < FINGER) savedSize.set(chosen);
    layOut();
  }

  const out = button(t("mines.zoomOut"), () => scale(1 / STEP), { icon: "minus", kind: "bare" });
  const into = button(t("mines.zoomIn"), () => scale(STEP), { icon: "plus", kind: "bare" });
  scroller.addEventListener("scroll", showEdges, { passive: true });
  // The frame's own height follows the cells, so the sensor stands in for the room there is.
  const sensor = frame.appendChild(Object.assign(document.createElement("div"), { className: "sensor" }));
  new ResizeObserver(layOut).observe(sensor);

  return {
    buttons: [out, into],
    /** @param {boolean} now whether the viewer is playing on this board */
    setPlaying(now) {
      if (playing === now) return;
      [playing, chosen] = [now, 0];
      layOut();
    },
    /** @param {number} cell */
    centre(cell) {
      wanted = cell;
      layOut();
    },
  };
}
