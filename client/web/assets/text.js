// All words come from a catalogue in lang/, and all figures from Intl. A catalogue
// has sections, and only those that a loaded module has asked for are fetched.

import { assetURL, fetchStarted } from "./address.js";
import { savedValue } from "./browser-storage.js";
import { signal } from "./draw/signal.js";

/** Another node may have a file that this one lacks. */
const TRIES = 5;

const chosen = savedValue("language", "");

/** @typedef {Record<string, string | Record<string, string>>} Entries a text, or its plural forms */

/** @type {Set<string>} */
const sections = new Set(["core"]);
/** The sections that have been fetched, by "LANGUAGE.SECTION". @type {Map<string, Promise<Entries>>} */
const fetched = new Map();
const current = signal({ code: "en", entries: /** @type {Entries} */ ({}) });

let wanted = headStart.language;

export const language = () => current.get().code;
export const direction = () => (language() === "ar" ? "rtl" : "ltr");

/** @param {string} name @returns {Promise<Entries>} */
async function fetchSection(name) {
  for (let tries = 0; tries < TRIES; tries++) {
    const response = await fetchStarted(assetURL(`${TEXT_FOLDER}/${name}.json`)).catch(() => undefined);
    if (response?.ok) return response.json();
  }
  throw { code: "offline" };
}

/** @param {string} name */
function section(name) {
  const entries = fetched.get(name) ?? fetchSection(name);
  fetched.set(name, entries);
  entries.catch(() => fetched.delete(name));
  return entries;
}

/** Fetches the sections that have been asked for, and then shows them all at once. @returns {Promise<void>} */
export async function loadText() {
  const [code, count] = [wanted, sections.size];
  const all = await Promise.all([...sections].map((name) => section(`${code}.${name}`)));
  if (code !== wanted || count !== sections.size) return loadText();
  current.set({ code, entries: Object.assign({}, ...all) });
  document.documentElement.lang = code;
  document.dir = direction();
}

/** @param {string} code */
export async function chooseLanguage(code) {
  wanted = code;
  try {
    await loadText();
    chosen.set(code);
  } catch (error) {
    wanted = language();
    throw error;
  }
}

/**
 * @param {PropertyKey} key
 * @param {Record<string, string | number>} [values]
 */
function translate(key, values = {}) {
  const { code, entries } = current.get();
  const entry = entries[String(key)];
  const text =
    typeof entry === "string" ? entry : (entry[new Intl.PluralRules(code).select(+values.count)] ?? entry.other);
  return text.replace(/\{(\w+)\}/g, (_, name) => values[name].toLocaleString(code));
}

/** Translates a key of the core section. `count` among the values also picks the plural form. @type {Translate<never>} */
export const t = translate;

/**
 * Returns a `t` that also takes the keys of these sections, and has them loaded
 * before the module is used. Call it at the top of a module.
 *
 * @template {Section} Name
 * @param {...Name} names
 * @returns {Translate<Name>}
 */
export function textOf(...names) {
  for (const name of names) sections.add(name);
  return translate;
}

/**
 * For a key that is made from the server's word, which may be newer than this page.
 *
 * @param {string} key
 * @param {string} fallback
 * @param {Record<string, string | number>} [values]
 */
export function tOr(key, fallback, values) {
  return Object.hasOwn(current.get().entries, key) ? translate(key, values) : fallback;
}

/** Names in the order of the alphabet, as a sentence has them. @param {string[]} names */
export const listText = (names) =>
  new Intl.ListFormat(language()).format([...names].sort((a, b) => a.localeCompare(b, language())));

/** There are a few for each language. Making one takes far longer than using it, and clocks and lanes do so on every tick. @type {Record<string, Intl.NumberFormat>} */
const numberFormats = {};

/** @param {number} value @param {Intl.NumberFormatOptions} options */
function formatted(value, options) {
  const key = language() + JSON.stringify(options);
  numberFormats[key] ??= new Intl.NumberFormat(language(), options);
  return numberFormats[key].format(value);
}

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
  const seconds = formatted((cut % 60_000) / 1000, {
    minimumIntegerDigits: minutes > 0 || digits === 0 ? 2 : 1,
    minimumFractionDigits: digits,
  });
  return minutes > 0 || digits === 0 ? `${minutes}:${seconds}` : t("time.seconds", { seconds });
}

/** @param {number} share never shown as 100% before it is */
export const percentText = (share) => formatted(Math.floor(share * 100 + 1e-9) / 100, { style: "percent" });

/** @param {number} instant @param {"short"} [weekday] */
export const dateText = (instant, weekday) =>
  new Date(instant).toLocaleString(language(), {
    weekday,
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
  });

/**
 * @param {number} value
 * @param {number} digits
 */
export const numberText = (value, digits) =>
  formatted(value, { minimumFractionDigits: digits, maximumFractionDigits: digits });

/** A place, such as "2nd". @param {number} n */
export function ordinalText(n) {
  const { code, entries } = current.get();
  const forms = /** @type {Record<string, string>} */ (entries.ordinal);
  return (forms[new Intl.PluralRules(code, { type: "ordinal" }).select(n)] ?? forms.other).replace(
    "{n}",
    numberText(n, 0),
  );
}

/** Keeps a name in another script from reordering the sentence around it. @param {string} name */
export const isolated = (name) => `\u2068${name}\u2069`;

/** A run's time, or else how it ended and how far it got. @param {{ status: string, timeMs?: number, progress: number }} run */
export function outcomeText({ status, timeMs = 0, progress }, cutOff = false) {
  if (cutOff && status === "timeout") return percentText(progress);
  if (status === "playing") return t("status.unfinished");
  return status === "finished" ? timeText(timeMs) : `${tOr(`status.${status}`, status)} · ${percentText(progress)}`;
}
