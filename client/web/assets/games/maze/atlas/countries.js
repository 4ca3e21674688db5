// What the atlas page, the choice of countries and My page share.

import "./atlas.css";
import { resource } from "../../../resource.js";

/** @returns {Resource<{ countries: wire.MazeAtlasEntry[] }>} */
export const atlasResource = () => resource(() => "api/atlas");

/**
 * A map's marks for countries that can be tapped.
 *
 * @param {wire.MazeAtlasEntry[]} countries
 * @param {(code: string) => string | false} kindOf
 * @returns {Map<string, Attributes>}
 */
export const listedOnMap = (countries, kindOf) =>
  new Map(countries.map(({ code }) => [code, { class: `listed ${kindOf(code) || ""}` }]));
