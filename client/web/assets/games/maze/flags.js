// A whole region's flags are fetched before a maze starts, so that a slow line
// costs no time and no request tells which flags the maze has.

import { fetchJSON, siteURL } from "../../address.js";

/** @type {Map<string, string>} */
const loaded = new Map();
/** @type {Map<string, Promise<void>>} */
const regions = new Map();

/** A browser keeps a picture for a year, so this goes up whenever one is redrawn under the same id. */
const EDITION = 2;

/** @param {string} id */
export const flagURL = (id) => loaded.get(id) ?? siteURL(`flags/${id}?v=${EDITION}`);

/** @param {string} region */
async function load(region) {
  for (const [id, picture] of Object.entries(await fetchJSON(`flags/regions/${region}?v=${EDITION}`))) {
    if (!loaded.has(id)) loaded.set(id, URL.createObjectURL(new Blob([picture], { type: "image/svg+xml" })));
  }
}

/** If it fails, pictures are fetched one by one. @param {wire.MazeOptions} options */
export function loadRegion({ region = "world" }) {
  const loading = regions.get(region) ?? load(region).catch(() => void regions.delete(region));
  regions.set(region, loading);
  return loading;
}
