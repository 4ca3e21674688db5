// Turns the mouse, fingers and keys into what the player means.

import { cellOf } from "../../dom.js";
import { cue } from "../../feedback.js";

/**
 * @typedef {object} Intents
 * @property {(cell: number, chord?: boolean) => void} press shows a cell held down; -1 lets go
 * @property {(cell: number) => void} tap opens, chords or, in Flag mode, marks
 * @property {(cell: number) => void} open opens or chords, whatever the mode
 * @property {(cell: number) => void} chord
 * @property {(cell: number) => (() => void) | undefined} mark returns how to undo it
 */

const [LEFT, MIDDLE, RIGHT] = [0, 1, 2];
const LONG_PRESS_MS = 350;
/** A finger that travels this many pixels is scrolling. */
const SLOP = 10;
/** A touch this soon after the board last slid is only stopping it. */
const GLIDE_MS = 120;

/**
 * Mouse events, not pointer events, since only they report a second button.
 *
 * @param {HTMLElement} grid
 * @param {Intents} intents
 */
export function listenToMouse(grid, intents) {
  /** "spent" waits for the other button of a chord to come up. @type {"" | "tap" | "mark" | "chord" | "spent"} */
  let gesture = "";
  let marked = { cell: -1, undo: /** @type {(() => void) | undefined} */ (undefined) };
  /** @type {AbortController | undefined} */
  let held;

  const cellIn = (/** @type {MouseEvent} */ event) =>
    event.target instanceof Node && grid.contains(event.target) ? cellOf(event) : -1;
  const showPress = (/** @type {number} */ cell) =>
    intents.press(gesture === "tap" || gesture === "chord" ? cell : -1, gesture === "chord");

  function end() {
    gesture = "";
    held?.abort();
    intents.press(-1);
  }

  /** @param {MouseEvent} event */
  function release(event) {
    const cell = cellIn(event);
    if (cell >= 0 && gesture === "tap") intents.tap(cell);
    if (cell >= 0 && gesture === "chord") intents.chord(cell);
    gesture = "spent";
    intents.press(-1);
    if (event.buttons === 0) end();
  }

  grid.addEventListener("mousedown", (event) => {
    const cell = cellOf(event);
    if (cell < 0 || event.button > RIGHT) return;
    if (event.button === MIDDLE) event.preventDefault(); // or it would start to scroll
    if (event.button === MIDDLE || (event.buttons & 3) === 3) {
      // Flagging one cell and sliding on to chord is a known trick. On the same
      // cell, the right button merely came down first.
      if (gesture === "mark" && marked.cell === cell) marked.undo?.();
      gesture = "chord";
    } else if (event.button === RIGHT || (event.button === LEFT && event.ctrlKey)) {
      gesture = "mark";
      marked = { cell, undo: intents.mark(cell) };
    } else {
      gesture = "tap";
    }
    showPress(cell);
    held?.abort();
    held = new AbortController();
    const { signal } = held;
    addEventListener("mouseup", release, { signal });
    addEventListener("mouseover", (over) => showPress(cellIn(over)), { signal });
    addEventListener("blur", end, { signal });
  });
}

/**
 * @param {HTMLElement} grid
 * @param {HTMLElement} scroller
 * @param {Intents} intents
 */
export function listenToTouch(grid, scroller, intents) {
  /** @type {{ id: number, cell: number, x: number, y: number, timer: number } | undefined} */
  let touch;
  let slidAt = -Infinity;
  const gliding = () => performance.now() - slidAt < GLIDE_MS;

  /** Ends the touch, and returns its cell if it was still a press. */
  function end() {
    const cell = touch?.cell ?? -1;
    clearTimeout(touch?.timer);
    touch = undefined;
    intents.press(-1);
    return cell;
  }

  function longPress() {
    if (touch && intents.mark(end())) cue("mark");
  }

  grid.addEventListener("pointerdown", (event) => {
    if (event.pointerType === "mouse") return;
    event.preventDefault(); // no imitation mouse events after this
    end();
    const cell = cellOf(event);
    if (!event.isPrimary || cell < 0 || event.button !== LEFT || gliding()) return;
    const timer = setTimeout(longPress, LONG_PRESS_MS);
    touch = { id: event.pointerId, cell, x: event.clientX, y: event.clientY, timer };
    intents.press(cell);
  });
  grid.addEventListener("pointermove", (event) => {
    if (touch && Math.hypot(event.clientX - touch.x, event.clientY - touch.y) > SLOP) end();
  });
  grid.addEventListener("pointerup", (event) => {
    if (touch?.id === event.pointerId) intents.tap(end());
  });
  grid.addEventListener("pointercancel", () => {
    end();
    slidAt = performance.now();
  });
  scroller.addEventListener("scroll", () => {
    if (gliding()) slidAt = performance.now();
  });
  // Android reports a long press this way too, perhaps before the timer does.
  grid.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    longPress();
  });
}

/**
 * @param {HTMLElement} grid
 * @param {wire.MinesView} view
 * @param {{ at(): number, moveTo(cell: number): void }} cursor
 * @param {Intents & { hint(): void }} intents
 */
export function listenToKeys(grid, { width, height }, cursor, intents) {
  grid.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const cell = cursor.at();
    const [x, y] = [cell % width, Math.floor(cell / width)];
    /** @type {Record<string, [x: number, y: number] | undefined>} */
    const targets = {
      ArrowLeft: [Math.max(x - 1, 0), y],
      ArrowRight: [Math.min(x + 1, width - 1), y],
      ArrowUp: [x, Math.max(y - 1, 0)],
      ArrowDown: [x, Math.min(y + 1, height - 1)],
      Home: [0, y],
      End: [width - 1, y],
      PageUp: [x, 0],
      PageDown: [x, height - 1],
    };
    /** @type {Record<string, ((cell: number) => unknown) | undefined>} */
    const actions = { enter: intents.open, " ": intents.open, f: intents.mark, h: intents.hint };
    const [target, action] = [targets[event.key], actions[event.key.toLowerCase()]];
    if (!target && !action) return;
    event.preventDefault();
    cursor.moveTo(target ? target[1] * width + target[0] : cell);
    if (!event.repeat) action?.(cell);
  });
}
