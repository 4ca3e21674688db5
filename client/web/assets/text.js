// All words come from a catalogue in lang/, and all figures from Intl.

import english from "./lang/en.js";
import { saved } from "./saved.js";

/** Each language under its own name. */
export const languages = {
  en: "English",
  fr: "Français",
  es: "Español",
  de: "Deutsch",
  pt: "Português",
  ja: "日本語",
  ar: "العربية",
};

const chosen = saved("language", "");

/** @type {Translation} */
let catalogue = english;
export let language = "en";
let countries = new Intl.DisplayNames(language, { type: "region" });

/** @param {string} [choice] the player's; without one, their last or their browser's */
export async function useLanguage(choice) {
  if (choice) chosen.set(choice);
  const wanted = [chosen.get(), ...navigator.languages].map((tag) => tag.toLowerCase().split("-")[0]);
  const code = wanted.find((tag) => Object.hasOwn(languages, tag)) ?? "en";
  catalogue = (await import(`./lang/${code}.js`)).default;
  language = code;
  countries = new Intl.DisplayNames(code, { type: "region" });
  document.documentElement.lang = code;
  document.dir = code === "ar" ? "rtl" : "ltr";
}

/**
 * @param {TextKey} key
 * @param {Record<string, string | number>} [values] `count` also picks the plural form
 * @returns {string}
 */
export function t(key, values = {}) {
  const entry = catalogue[key];
  const text =
    typeof entry === "string" ? entry : (entry[new Intl.PluralRules(language).select(+values.count)] ?? entry.other);
  return text.replace(/\{(\w+)\}/g, (_, name) => values[name].toLocaleString(language));
}

/**
 * For a key that is made from the server's word, which may be newer than this page.
 *
 * @param {string} key
 * @param {string} fallback
 * @param {Record<string, string | number>} [values]
 */
export function tOr(key, fallback, values) {
  return Object.hasOwn(catalogue, key) ? t(/** @type {TextKey} */ (key), values) : fallback;
}

/** @param {unknown} error the server's, with the type of the request as `asked`, or a fault of the page's own */
export function errorText(error) {
  const { code = "", message = "", asked } = /** @type {Partial<wire.Error> & { asked?: string }} */ (error ?? {});
  const general = tOr(`error.${code}`, message || t("error.internal"), { message });
  return tOr(`error.${code}.${asked === "create" ? "start" : asked}`, general);
}

/** @param {string} code ISO 3166 alpha-2 */
export const countryName = (code) => countries.of(code) ?? code;

/**
 * A time as "7.25 s" or "1:07.25", cut and not rounded, as a stopwatch shows it.
 *
 * @param {number} ms
 * @param {number} [digits]
 */
export function timeText(ms, digits = 2) {
  const unit = 10 ** (3 - digits);
  const cut = Math.floor(Math.max(ms, 0) / unit) * unit;
  const minutes = Math.floor(cut / 60_000);
  const seconds = ((cut % 60_000) / 1000).toLocaleString(language, {
    minimumIntegerDigits: minutes > 0 || digits === 0 ? 2 : 1,
    minimumFractionDigits: digits,
  });
  return minutes > 0 || digits === 0 ? `${minutes}:${seconds}` : t("time.seconds", { seconds });
}

/** @param {number} share never shown as 100% before it is */
export const percentText = (share) =>
  (Math.floor(share * 100 + 1e-9) / 100).toLocaleString(language, { style: "percent" });

/** @param {number} instant */
export const dateText = (instant) =>
  new Date(instant).toLocaleString(language, { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });

/** @param {string} date like 2027-01-31 */
export const dayText = (date) => new Date(date).toLocaleDateString(language, { dateStyle: "medium", timeZone: "UTC" });

/**
 * @param {number} value
 * @param {number} digits
 */
export const numberText = (value, digits) =>
  value.toLocaleString(language, { minimumFractionDigits: digits, maximumFractionDigits: digits });

/** Keeps a name in another script from reordering the sentence around it. @param {string} name */
export const isolated = (name) => `\u2068${name}\u2069`;

/** A run's time, or else how it ended and how far it got. @param {{ status: string, timeMs?: number, progress: number }} run */
export function outcomeText({ status, timeMs = 0, progress }) {
  if (status === "playing") return t("status.unfinished");
  return status === "finished" ? timeText(timeMs) : `${tOr(`status.${status}`, status)} · ${percentText(progress)}`;
}
