import { listen, onResize } from "../../draw/dom.js";
import { observable, watch } from "../../draw/signal.js";
import { LARGEST_CELL, preferences, SMALLEST_CELL } from "./preferences.js";

// Sizes of a cell, in CSS pixels.
const LARGEST_FIT = 46;
const FINGER = 32;
const POINTER = 20;
const TINIEST = 3;

const STEP = 1.25;
/** How many sizes of board have their zoom remembered. */
const REMEMBERED = 20;

/** @typedef {{ x: number, y: number }} Point on the screen in pixels, or on the board in cells */
/** @typedef {ReturnType<typeof zoomOf>} Zoom */

/**
 * How much of a board, at each end, is more than a view's length from the view. A browser paints thousands of pixels
 * past a scroller's edge for each change, unless they are clipped. It goes by half views, so that few scrolls repaint.
 *
 * @param {number} scrolled
 * @param {number} view
 * @param {number} whole
 */
function outOfReach(scrolled, view, whole) {
  const step = view / 2;
  return [scrolled, whole - scrolled - view].map((beyond) => Math.max(Math.floor(beyond / step) - 2, 0) * step);
}

/**
 * Sizes a board's cells. A board that is being played keeps cells large enough to
 * hit, or as the player has chosen, and scrolls if it must; any other fits its frame.
 *
 * @param {HTMLElement} frame
 * @param {wire.MinesView} view
 * @param {() => boolean} isPlaying
 * @param {number} first the cell to begin in the middle
 */
export function zoomOf(frame, { width, height }, isPlaying, first) {
  const [scroller, grid, sensor] = [".scroller", ".minefield", ".sensor"].map(
    (selector) => /** @type {HTMLElement} */ (frame.querySelector(selector)),
  );
  const board = `${width}x${height}`;
  const cells = observable({ size: 0, least: 0 });
  /** A size that holds until the board is played or stops being played, whatever the layout. */
  let held = 0;

  const chosen = () => preferences.zooms.get().find(([name]) => name === board)?.[1] ?? preferences.cellSize.get();

  /** @param {Point} point */
  function spotAt({ x, y }) {
    const { left, top } = grid.getBoundingClientRect();
    return { x: (x - left) / cells.size, y: (y - top) / cells.size };
  }

  /** @param {number} cell */
  const spotOf = (cell) => ({ x: (cell % width) + 0.5, y: Math.floor(cell / width) + 0.5 });

  function middle() {
    const { left, top, width, height } = scroller.getBoundingClientRect();
    return { x: left + width / 2, y: top + height / 2 };
  }

  /**
   * @param {number} size
   * @param {Point} spot of the board, to be brought as near as it goes to the point
   * @param {Point} [point] the middle, if there is none
   */
  function resize(size, spot, point) {
    cells.size = size;
    frame.style.setProperty("--cell", `${size}px`);
    const [{ left, top }, { x, y }] = [grid.getBoundingClientRect(), point ?? middle()];
    scroller.scrollBy(left + spot.x * size - x, top + spot.y * size - y);
    showEdges();
  }

  function layOut() {
    if (frame.clientWidth === 0) return;
    const border = 2 * scroller.clientLeft;
    const room = Math.min((frame.clientWidth - border) / width, (sensor.clientHeight - border) / height);
    const fits = Math.max(Math.floor(room), TINIEST);
    const usual = Math.max(Math.min(fits, LARGEST_FIT), matchMedia("(pointer: coarse)").matches ? FINGER : POINTER);
    const size = held || Math.min(chosen() || usual, isPlaying() ? LARGEST_CELL : fits);
    cells.least = Math.min(fits, SMALLEST_CELL);
    if (size === cells.size) return showEdges();
    resize(size, cells.size ? spotAt(middle()) : spotOf(first));
  }

  /** Shades the sides beyond which there is more board, and clips off what is far beyond them. */
  function showEdges() {
    const { scrollLeft, scrollTop, scrollWidth, scrollHeight, clientWidth, clientHeight } = scroller;
    const { classList } = /** @type {HTMLElement} */ (scroller.parentElement);
    classList.toggle("more-left", scrollLeft > 1);
    classList.toggle("more-up", scrollTop > 1);
    classList.toggle("more-right", scrollLeft + clientWidth < scrollWidth - 1);
    classList.toggle("more-down", scrollTop + clientHeight < scrollHeight - 1);
    const [left, right] = outOfReach(scrollLeft, clientWidth, scrollWidth);
    const [top, bottom] = outOfReach(scrollTop, clientHeight, scrollHeight);
    grid.style.clipPath = top + right + bottom + left > 0 ? `inset(${top}px ${right}px ${bottom}px ${left}px)` : "";
  }

  /** @type {typeof resize} */
  function to(size, spot, point) {
    held = Math.min(Math.max(Math.round(size), cells.least), LARGEST_CELL);
    resize(held, spot, point);
  }

  /** Looking closer at a board that is over says nothing of how the next should be played. */
  function remember() {
    if (!isPlaying() || !held) return;
    const others = preferences.zooms.get().filter(([name]) => name !== board);
    preferences.zooms.set([...others.slice(1 - REMEMBERED), [board, held]]);
  }

  listen(scroller, "scroll", showEdges, { passive: true });
  // The frame's own height follows the cells, so the sensor stands in for the room there is.
  onResize(sensor, layOut);
  watch(
    () => `${isPlaying()} ${chosen()}`,
    () => {
      held = 0;
      layOut();
    },
  );

  return {
    size: () => cells.size,
    /** @param {1 | -1} way */
    canStep: (way) => (way > 0 ? cells.size < LARGEST_CELL : cells.size > cells.least),
    /** @param {1 | -1} way */
    step(way) {
      to(cells.size * STEP ** way, spotAt(middle()));
      remember();
    },
    /** Scrolls a cell to the middle. @param {number} cell */
    centre: (cell) => resize(cells.size, spotOf(cell)),
    spotAt,
    to,
    remember,
  };
}
