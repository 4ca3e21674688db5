// What a custom board may be.

import {
  MAX_GRADED_DENSITY,
  MAX_GRADED_SIDE,
  MAX_NO_GUESS_DENSITY,
  MAX_SIDE,
  MIN_GRADED_DENSITY,
  MIN_GRADED_SIDE,
  MIN_SIDE,
  START_AREA,
} from "./constants.js";

export const SIZES = /** @type {const} */ (["width", "height", "mines"]);

/**
 * The least and the most that a custom board may have.
 *
 * @param {wire.MinesOptions} options
 * @param {(typeof SIZES)[number]} name
 */
export function range({ width = 0, height = 0, noGuess, grade }, name) {
  const cells = width * height;
  if (name !== "mines") return grade ? [MIN_GRADED_SIDE, MAX_GRADED_SIDE] : [MIN_SIDE, MAX_SIDE];
  if (grade) return [Math.ceil((cells * MIN_GRADED_DENSITY) / 100), Math.floor((cells * MAX_GRADED_DENSITY) / 100)];
  const free = cells - START_AREA;
  return [1, noGuess ? Math.floor((free * MAX_NO_GUESS_DENSITY) / 100) : free];
}

/**
 * The first of a custom board's fields that is out of range, if any.
 *
 * @param {wire.MinesOptions} options
 */
export function wrongField(options) {
  return SIZES.find((name) => {
    const [n = 0, least, most] = [options[name], ...range(options, name)];
    return !(Number.isInteger(n) && n >= least && n <= most);
  });
}
