import "./neighbours.css";
import { h } from "../../draw/dom.js";
import { language, textOf, tOr } from "../../text.js";
import { countryName } from "./country-name.js";
import { flagURL } from "./flags.js";

textOf("maze");

const MARKS = /** @type {Record<string, string>} */ ({ unusual: "*", alike: "†", unreached: "‡" });

/**
 * In the order of their names in the player's language.
 *
 * @template {{ code: string }} Country
 * @param {Country[]} countries
 */
export const byName = (countries) =>
  [...countries].sort((a, b) => countryName(a.code).localeCompare(countryName(b.code), language()));

/**
 * All of a country's land neighbours, with a mark on those that no maze asks about.
 *
 * @param {wire.MazeCountry[]} neighbours
 * @param {{ way?: string, link?: (code: string) => Attributes }} options `way` is the one to stress
 */
export function neighbourList(neighbours, { way, link }) {
  const items = byName(neighbours).map(({ code, flag, unasked, why = "" }) =>
    h(
      "li",
      { class: code === way ? "way-on" : unasked && "unasked" },
      flag && h("img", { src: flagURL(flag), alt: "", width: 24, height: 18 }),
      link && flag ? h("a", link(code), countryName(code)) : countryName(code),
      MARKS[why],
    ),
  );
  return [
    h("ul", { class: "neighbours" }, items),
    Object.entries(MARKS).map(
      ([reason, mark]) =>
        neighbours.some(({ why }) => why === reason) &&
        h("p", { class: "aside" }, `${mark} ${tOr(`review.unasked.${reason}`, "")}`),
    ),
  ];
}
