// What the atlas page, the choice of countries and My page share.

import "./atlas.css";
import { resource } from "../../../resource.js";

/** @typedef {wire.MazeCountry & { regions: string[], neighbours: wire.MazeCountry[] }} AtlasEntry */

/** @returns {Resource<{ countries: AtlasEntry[] }>} */
export const atlasResource = () => resource(() => "api/atlas");

/**
 * A map's marks for countries that can be tapped.
 *
 * @param {AtlasEntry[]} countries
 * @param {(code: string) => string | false} kindOf
 * @returns {Map<string, Attributes>}
 */
export const listedOnMap = (countries, kindOf) =>
  new Map(countries.map(({ code }) => [code, { class: `listed ${kindOf(code) || ""}` }]));
