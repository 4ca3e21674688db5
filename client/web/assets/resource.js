// Fetches JSON routes as signals, for parts to show.

import { authHeader, fetchJSON, fetchOK } from "./address.js";
import { every, listen } from "./draw/dom.js";
import { observable, onDispose, signal, watch } from "./draw/signal.js";
import { connection } from "./socket.js";

/** The codes of temporary refusals, and how long to wait before each further try. */
const PASSING = ["offline", "rate_limited", "unavailable", "internal"];
const RETRY_AFTER_MS = [1000, 2000, 5000];

/** A request as the player. Reads need it too: a classroom's results are open only to those who were in it. */
export const asPlayer = (method = "GET") => ({ method, headers: connection.token ? authHeader(connection.token) : {} });

/**
 * Sends a change as the player, and gives the answer if it has one.
 *
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function write(method, path, body = {}) {
  const { headers } = asPlayer();
  const request = { method, headers: { ...headers, "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetchOK(path, request);
  return response.status === 204 ? undefined : response.json();
}

/** Returns a count that goes up at intervals while the tab is in view, for the fragment of a path. @param {number} ms */
export function polling(ms) {
  const count = signal(0);
  const step = () => document.hidden || count.set(count.get() + 1);
  every(ms, step);
  listen(document, "visibilitychange", step);
  return count.get;
}

/**
 * Fetches a route, and again whenever its path changes. A fragment asks for the
 * same route again, whose last answer stays meanwhile. After a temporary refusal it
 * tries a few more times before it sets `error`, and once more when the connection returns.
 *
 * @template T
 * @param {() => string} pathOf "" for nothing
 * @param {() => RequestInit} [requestOf]
 * @returns {Resource<T>}
 */
export function resource(pathOf, requestOf = asPlayer) {
  const again = signal(0);
  const result = observable({
    value: /** @type {T | undefined} */ (undefined),
    error: /** @type {wire.Error | undefined} */ (undefined),
    path: "",
  });
  const retry = () => again.set(again.get() + 1);

  /** @param {string} path */
  async function load(path) {
    let current = true;
    onDispose(() => {
      current = false;
    });
    for (let tries = 0; current; tries++) {
      try {
        const value = await fetchJSON(path, requestOf());
        if (current) Object.assign(result, { value, path });
        return;
      } catch (error) {
        const refusal = /** @type {wire.Error} */ (error);
        if (PASSING.includes(refusal.code) && tries < RETRY_AFTER_MS.length) {
          await new Promise((resolve) => setTimeout(resolve, RETRY_AFTER_MS[tries] * (1 + Math.random() / 4)));
        } else {
          if (current) result.error = refusal;
          return;
        }
      }
    }
  }

  watch(
    () => `${again.get()} ${pathOf()}`,
    () => {
      const path = pathOf();
      result.error = undefined;
      if (path.split("#")[0] !== result.path.split("#")[0]) Object.assign(result, { value: undefined, path: "" });
      if (path) load(path);
    },
  );
  watch(
    () => connection.state,
    (state) => state === "online" && PASSING.includes(result.error?.code ?? "") && retry(),
  );
  return Object.assign(result, { retry });
}
