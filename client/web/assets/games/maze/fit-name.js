// Fitting a country's name under its flag, without breaking a word or making it too small to read.

/** Sizes of type, in CSS pixels. */
const [SMALLEST, LARGEST] = [10, 13.5];
/** A word is condensed to no less than this. One that is longer still is cut short. */
const NARROWEST = 0.66;

const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
ruler.font = `600 100px ${getComputedStyle(document.body).fontFamily}`;

/** Japanese is written without spaces, and a line may end at any character. */
const BREAKS = /\s+|(?=[\u3040-\u9fff])/;

/**
 * @param {string} name
 * @param {number} room the width of a tile, in CSS pixels
 */
export function fitName(name, room) {
  const words = name.replace(/-/g, "- ").split(BREAKS);
  const ems = Math.max(...words.map((word) => ruler.measureText(word).width / 100), 1) * 1.04;
  const size = Math.max(Math.min(usualSize(room), room / ems), SMALLEST);
  const squeeze = Math.min(room / (ems * size), 1);
  return { size, squeeze: Math.max(squeeze, NARROWEST), cut: squeeze < NARROWEST };
}

/** @param {number} room */
export const usualSize = (room) => Math.min(Math.max(room * 0.15, SMALLEST), LARGEST);
