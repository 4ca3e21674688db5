import { fetchOK } from "../address.js";
import { asPlayer } from "../resource.js";

/**
 * Saves a route that is asked for as the player.
 *
 * @param {string} path
 * @param {string} name the file's
 * @param {RequestInit} [request] for someone other than the player
 */
export async function download(path, name, request = asPlayer()) {
  const response = await fetchOK(path, request);
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * The query that asks for CSV as this computer's spreadsheet reads it. That goes by the system's
 * region, which the browser's language tells better than the one that was chosen for the page.
 */
export const spreadsheetQuery = () => new URLSearchParams({ locale: navigator.language });
