import "./neighbours.css";
import { h } from "../../draw/dom.js";
import { countryName, language, textOf } from "../../text.js";
import { flagURL } from "./pictures.js";

const t = textOf("maze");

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
  const items = byName(neighbours).map(({ code, flag, unasked }) =>
    h(
      "li",
      { class: code === way ? "way-on" : unasked && "unasked" },
      flag && h("img", { src: flagURL(flag), alt: "", width: 24, height: 18 }),
      link && flag ? h("a", link(code), countryName(code)) : countryName(code),
      unasked && "*",
    ),
  );
  return [
    h("ul", { class: "neighbours" }, items),
    neighbours.some(({ unasked }) => unasked) && h("p", { class: "aside" }, t("review.unasked")),
  ];
}
