// What the browser remembers. Storage can be forbidden or full; the game then
// works from memory for as long as the page is open.

import { signal } from "./draw/signal.js";

/** A signal that changes whenever localStorage does, in any tab, so that views which read from it are drawn again. */
const version = signal({});
addEventListener("storage", () => version.set({}));

/** @type {Map<string, unknown>} */
const unsaved = new Map();

/**
 * @template T
 * @param {string} name
 * @param {T} fallback
 * @param {"localStorage" | "sessionStorage"} [area] sessionStorage is one tab's, and survives a reload
 * @returns {Signal<T> & { clear(): void }}
 */
export function savedValue(name, fallback, area = "localStorage") {
  const key = `flagrace.${name}`;
  const changed = () => area === "localStorage" && version.set({});
  return {
    get() {
      if (area === "localStorage") version.get();
      if (unsaved.has(key)) return /** @type {T} */ (unsaved.get(key));
      try {
        return JSON.parse(window[area].getItem(key) ?? "null") ?? fallback;
      } catch {
        return fallback;
      }
    },
    set(value) {
      try {
        window[area].setItem(key, JSON.stringify(value));
        unsaved.delete(key);
      } catch {
        unsaved.set(key, value);
      }
      changed();
    },
    clear() {
      unsaved.delete(key);
      try {
        window[area].removeItem(key);
      } catch {
        // Forbidden storage holds nothing.
      }
      changed();
    },
  };
}
