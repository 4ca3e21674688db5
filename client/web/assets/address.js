// The page's address, and the site's. Nothing assumes that the site is at "/".

import { address, navigate } from "./history.js";

const root = new URL("../../", import.meta.url);

/** @param {string} path */
export const siteURL = (path) => new URL(path, root).href;

/** @param {string} path */
export const assetURL = (path) => new URL(path, import.meta.url).href;

/** @returns {Route} "/r/CODE" is page "r" with that id */
export function route() {
  const { pathname, search, hash } = new URL(address.get());
  const [page = "", id = ""] = pathname.slice(root.pathname.length).split("/");
  try {
    return { page: page.toLowerCase(), id: decodeURIComponent(id), search, hash };
  } catch {
    return { page, id, search, hash };
  }
}

/**
 * @param {string} path
 * @param {"pushState" | "replaceState"} [how]
 */
export const go = (path, how = "pushState") => navigate(siteURL(path), how);

/**
 * The attributes of a link that changes the screen without loading the page.
 *
 * @param {string} path
 */
export function linkTo(path) {
  return {
    href: siteURL(path),
    /** @param {Event} event */
    onclick(event) {
      if (event instanceof MouseEvent && (event.ctrlKey || event.metaKey || event.shiftKey)) return;
      event.preventDefault();
      go(path);
    },
  };
}

/**
 * As `fetch`, but takes the answer that head-start.js has already asked for, if there is one.
 *
 * @param {string} url
 * @param {RequestInit} [request]
 */
export function fetchStarted(url, request) {
  const answer = headStart.answers.get(url);
  headStart.answers.delete(url);
  return answer ?? fetch(url, request);
}

const offline = () => Promise.reject({ code: "offline", message: "" });

/**
 * Fetches a route. It throws the server's error, or one with the code "offline".
 *
 * @param {string} path
 * @param {RequestInit} [request]
 */
export async function fetchOK(path, request) {
  const response = await fetch(siteURL(path), request).catch(offline);
  if (!response.ok) throw await response.json().catch(offline);
  return response;
}

/**
 * @param {string} path
 * @param {RequestInit} [request]
 * @returns {Promise<any>}
 */
export const fetchJSON = async (path, request) => (await fetchOK(path, request)).json().catch(offline);

/** The header by which a request is a player's. It leaves Authorization to a proxy's Basic auth. @param {string} token */
export const authHeader = (token) => ({ "X-Flagrace-Token": token });
