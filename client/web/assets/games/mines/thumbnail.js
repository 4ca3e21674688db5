// A small board on a canvas: a spectator may have 64 of them, of 10,000 cells each.

import { h, part } from "../../draw/dom.js";
import { effect } from "../../draw/signal.js";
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

/** @type {Play<unknown, wire.MinesView, wire.MinesSolution>["thumbnail"]} */
export const minesThumbnail = part((props) => {
  const { view, among } = props();
  const { width, height } = view;
  const size = Math.min(Math.floor((among > 16 ? SPAN / 2 : SPAN) / Math.max(width, height)), LARGEST_CELL);
  /** @type {HTMLCanvasElement} */
  let canvas;
  let drawn = { faces: /** @type {string[]} */ ([]), theme: "" };
  effect(() => {
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    pen.font = "800 14px system-ui, sans-serif";
    pen.textAlign = "center";
    const faces = withSolution([...props().view.faces], props().solution);
    const before = drawn.theme === theme() ? drawn.faces : [];
    drawn = { faces, theme: theme() };
    faces.forEach((face, cell) => {
      if (face === before[cell]) return;
      pen.setTransform(size, 0, 0, size, (cell % width) * size, Math.floor(cell / width) * size);
      drawFace(pen, face, drawn.theme);
    });
  });
  const attributes = { class: "thumbnail", width: width * size, height: height * size, "--ratio": width / height };
  return () => h("canvas", { ...attributes, ref: (el) => (canvas = el) });
});
