import { language } from "../../text.js";

/** @type {Record<string, Intl.DisplayNames>} */
const countries = {};

/** A country's name in the player's language. @param {string} code ISO 3166 alpha-2 */
export function countryName(code) {
  countries[language()] ??= new Intl.DisplayNames(language(), { type: "region" });
  return countries[language()].of(code) ?? code;
}
