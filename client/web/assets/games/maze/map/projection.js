// From the globe to a picture. Each view is centred on its own meridian, so that its countries are not sheared.

/** @typedef {import("./world.js").Place} Place */
/** @typedef {[x: number, y: number]} Point */

/** The least that a view spans, in the picture's units, which at the equator are about a degree. */
const LEAST_WIDTH = 26;

/** The Natural Earth projection, by the polynomial of Šavrič, Jenny, Patterson, Petrovič and Hurni (2011). @param {Place} place @returns {Point} */
function naturalEarth([longitude, latitude]) {
  const f = (latitude * (Math.PI / 180)) ** 2;
  const across = 0.8707 - 0.131979 * f + f ** 2 * (-0.013791 + f ** 3 * (0.003971 - 0.001529 * f));
  const up = 1.007226 + f * (0.015085 + f ** 2 * (-0.044475 + 0.028874 * f - 0.005916 * f ** 2));
  return [longitude * across, -latitude * up];
}

/**
 * Projects a line in one piece, on whichever side of the meridian its middle is nearer.
 *
 * @param {Place[]} line
 * @param {number} meridian
 */
export function project(line, meridian) {
  const middle = line.reduce((sum, [x]) => sum + x, 0) / line.length;
  const shift = meridian + 360 * Math.round((middle - meridian) / 360);
  return line.map(([x, y]) => naturalEarth([x - shift, y]));
}

/** @param {Point[]} points */
export const pathOf = (points) => `M${points.map(([x, y]) => `${x.toFixed(2)} ${y.toFixed(2)}`).join(" ")}`;

/**
 * The view that holds some places with a margin. Its meridian is a round one, so that it seldom changes as they do.
 *
 * @param {Place[]} places
 * @param {number} shape its width over its height
 * @param {number} margin as a share of what the places span
 */
export function viewOf(places, shape, margin) {
  const ends = (/** @type {number[]} */ values) => [Math.min(...values), Math.max(...values)];
  const [west, east] = ends(places.map(([x]) => x));
  const meridian = Math.round((west + east) / 20) * 10;
  const points = places.map((place) => project([place], meridian)[0]);
  const [[left, right], [top, bottom]] = [ends(points.map(([x]) => x)), ends(points.map(([, y]) => y))];
  const width = Math.max((1 + margin) * Math.max(right - left, (bottom - top) * shape), LEAST_WIDTH);
  const height = width / shape;
  return { meridian, x: (left + right - width) / 2, y: (top + bottom - height) / 2, width, height };
}

/**
 * Pushes points apart until flags of that width would not cover each other there.
 *
 * @param {Point[]} points
 * @param {number} width
 */
export function spreadOut(points, width) {
  const moved = points.map(([x, y]) => /** @type {Point} */ ([x, y]));
  const size = [width, 0.8 * width];
  for (let pass = 0; pass < 40; pass++) {
    for (const [i, a] of moved.entries()) {
      for (const b of moved.slice(0, i)) {
        const overlap = size.map((side, axis) => side - Math.abs(a[axis] - b[axis]));
        const axis = overlap[0] < overlap[1] ? 0 : 1;
        const push = (Math.max(overlap[axis], 0) / 2) * (a[axis] < b[axis] ? -1 : 1);
        a[axis] += push;
        b[axis] -= push;
      }
    }
  }
  return moved;
}

/** Places at the edges of each region. @type {Record<string, Place[]>} */
export const REGION_EDGES = {
  world: [
    [-150, 0],
    [170, 0],
    [10, 80],
    [10, -56],
  ],
  europe: [
    [-22, 64],
    [-10, 35],
    [25, 71],
    [42, 38],
  ],
  africa: [
    [-25, 15],
    [10, 38],
    [58, -20],
    [22, -35],
  ],
  asia: [
    [27, 38],
    [80, 56],
    [143, 38],
    [125, -10],
  ],
  americas: [
    [-135, 55],
    [-95, 68],
    [-35, -7],
    [-70, -56],
  ],
};
