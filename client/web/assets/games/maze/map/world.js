// The world's shapes, fetched when a map is first wanted. internal/packmap describes the file.

import { assetURL, fetchJSON } from "../../../address.js";
import { signal } from "../../../draw/signal.js";

const UNITS_PER_DEGREE = 20;

/** @typedef {[longitude: number, latitude: number]} Place */

/**
 * @typedef {object} World
 * @property {Map<string, { rings: Place[][], spots: Place[], small: boolean }>} countries by code
 * @property {Place[][]} borders
 */

/** @typedef {{ arcs: number[][], countries: Record<string, { rings: number[][], spots: Place[], small?: boolean }> }} Packed */

/**
 * @param {Packed} packed
 * @returns {World}
 */
function unpack({ arcs, countries }) {
  const lines = arcs.map((deltas) => {
    let [x, y] = [0, 0];
    return Array.from({ length: deltas.length / 2 }, (_, i) => {
      [x, y] = [x + deltas[2 * i], y + deltas[2 * i + 1]];
      return /** @type {Place} */ ([x / UNITS_PER_DEGREE, y / UNITS_PER_DEGREE]);
    });
  });
  const owners = arcs.map(() => new Set());

  /** A ring that crosses the date line goes on beyond 180°. @param {number[]} ring @param {string} code */
  function joined(ring, code) {
    /** @type {Place[]} */
    const points = [];
    for (const n of ring) {
      const line = n < 0 ? [...lines[~n]].reverse() : lines[n];
      const turns = Math.round(((points.at(-1) ?? line[0])[0] - line[0][0]) / 360);
      for (const [x, y] of line) points.push([x + 360 * turns, y]);
      owners[n < 0 ? ~n : n].add(code);
    }
    return points;
  }

  const shapes = new Map(
    Object.entries(countries).map(([code, { rings, spots, small = false }]) => [
      code,
      {
        rings: rings.map((ring) => joined(ring, code)),
        spots: spots.map(([x, y]) => /** @type {Place} */ ([x / UNITS_PER_DEGREE, y / UNITS_PER_DEGREE])),
        small,
      },
    ]),
  );
  return { countries: shapes, borders: lines.filter((_, n) => owners[n].size > 1) };
}

export const world = signal(/** @type {World | undefined} */ (undefined));
export const worldFailed = signal(false);

/** @type {Promise<void> | undefined} */
let loading;

/** A failure is tried again by the next call. */
export function loadWorld() {
  worldFailed.set(false);
  loading ??= fetchJSON(assetURL("data/map.json")).then(
    (packed) => world.set(unpack(packed)),
    () => {
      loading = undefined;
      worldFailed.set(true);
    },
  );
  return loading;
}
