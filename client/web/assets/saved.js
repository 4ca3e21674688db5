// What the browser remembers. Storage can be forbidden or full; the game then
// works from memory for as long as the page is open.

/** @type {Map<string, unknown>} */
const unsaved = new Map();

/**
 * @template T
 * @param {string} name
 * @param {T} fallback
 * @param {"localStorage" | "sessionStorage"} [area] sessionStorage is one tab's, and survives a reload
 * @returns {{ get(): T, set(value: T): void, clear(): void }}
 */
export function saved(name, fallback, area = "localStorage") {
  const key = `flagrace.${name}`;
  return {
    get() {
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
    },
    clear() {
      unsaved.delete(key);
      try {
        window[area].removeItem(key);
      } catch {
        // Forbidden storage holds nothing.
      }
    },
  };
}
