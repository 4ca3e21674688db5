// A small board on a canvas: a spectator may have 64 of them, of 10,000 cells each.

import { h, onResize, part } from "../../draw/dom.js";
import { effect, onDispose, signal } from "../../draw/signal.js";
import { theme } from "../../theme.js";
import { isClue, MINE, WRONG_FLAG, withSolution } from "./faces.js";

/** Canvas pixels along the longer side, at most. */
const SPAN = 960;
const LARGEST_CELL = 48;

/** @type {Map<string, string>} */
const colours = new Map();

/**
 * A canvas cannot read a design token.
 *
 * @param {string} theme the one that is in force
 * @param {string} token
 */
function colourIn(theme, token) {
  const key = `${theme} ${token}`;
  if (!colours.has(key)) colours.set(key, getComputedStyle(document.body).getPropertyValue(`--${token}`));
  return colours.get(key) ?? "";
}

/**
 * Draws one face in the unit square.
 *
 * @param {CanvasRenderingContext2D} pen
 * @param {string} face
 * @param {string} theme
 */
function drawFace(pen, face, theme) {
  const colour = (/** @type {string} */ token) => colourIn(theme, token);
  pen.fillStyle = colour("grid-line");
  pen.fillRect(0, 0, 1, 1);
  pen.fillStyle = colour(face === "*" ? "danger" : isClue(face) || face === MINE ? "cell-open" : "cell-closed");
  pen.fillRect(0.03, 0.03, 0.94, 0.94);
  if (face === "F" || face === WRONG_FLAG) {
    pen.fillStyle = colour(face === "F" ? "signal" : "danger");
    pen.fill(new Path2D("M.28 .16L.82 .38L.38 .58V.84H.28Z"));
  } else if (face === "*" || face === MINE) {
    pen.fillStyle = colour(face === "*" ? "on-danger" : "ink");
    pen.beginPath();
    pen.arc(0.5, 0.5, 0.27, 0, 2 * Math.PI);
    pen.fill();
  } else if (face !== "0" && face !== "#") {
    pen.fillStyle = colour(isClue(face) ? `clue-${face}` : "on-closed");
    pen.scale(0.05, 0.05); // browsers round a tiny font's size
    pen.fillText(face, 10, 15);
  }
}

/**
 * Draws a whole board of closed cells, in units of one cell.
 *
 * @param {CanvasRenderingContext2D} pen
 * @param {wire.MinesView} view
 * @param {string} theme
 */
function drawClosed(pen, { width, height }, theme) {
  pen.fillStyle = colourIn(theme, "cell-closed");
  pen.fillRect(0, 0, width, height);
  pen.fillStyle = colourIn(theme, "grid-line");
  for (let x = 0; x <= width; x++) pen.fillRect(x - 0.03, 0, 0.06, height);
  for (let y = 0; y <= height; y++) pen.fillRect(0, y - 0.03, width, 0.06);
}

/** @type {Play<unknown, wire.MinesView, wire.MinesSolution>["thumbnail"]} */
export const minesThumbnail = part((props) => {
  const { width, height } = props().view;
  const largest = Math.min(Math.floor(SPAN / Math.max(width, height)), LARGEST_CELL);
  /** A cell's side in canvas pixels, or 0 while the canvas is hidden. Each move copies the canvas, so it is no finer than the screen. */
  const cellSize = signal(0);
  /** @type {HTMLCanvasElement} */
  let canvas;
  let drawn = { faces: /** @type {ArrayLike<string>} */ (""), theme: "", size: 0 };
  effect(() =>
    onResize(canvas, (shown) => cellSize.set(Math.min(Math.ceil((shown * devicePixelRatio) / width), largest))),
  );
  const inSight = signal(false);
  effect(() => {
    const note = (/** @type {IntersectionObserverEntry[]} */ seen) => inSight.set(seen[seen.length - 1].isIntersecting);
    const observer = new IntersectionObserver(note, { rootMargin: "25%" });
    observer.observe(canvas);
    onDispose(() => observer.disconnect());
  });
  effect(() => {
    const size = inSight.get() ? cellSize.get() : 0;
    if (size === 0) return;
    const { view, solution } = props();
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    if (drawn.theme !== theme() || drawn.size !== size) {
      [canvas.width, canvas.height] = [width * size, height * size];
      pen.font = "800 14px system-ui, sans-serif";
      pen.textAlign = "center";
      pen.scale(size, size);
      drawClosed(pen, view, theme());
      drawn = { faces: "#".repeat(width * height), theme: theme(), size };
    }
    const faces = solution ? withSolution([...view.faces], solution) : view.faces;
    for (let cell = 0; cell < faces.length; cell++) {
      if (faces[cell] === drawn.faces[cell]) continue;
      pen.setTransform(size, 0, 0, size, (cell % width) * size, Math.floor(cell / width) * size);
      drawFace(pen, faces[cell], drawn.theme);
    }
    drawn.faces = faces;
  });
  const picture = h("canvas", {
    class: "thumbnail",
    width,
    height,
    "--ratio": width / height,
    ref: (el) => (canvas = el),
  });
  return () => picture;
});
