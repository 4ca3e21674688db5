// An event as the server has it, kept up to date for as long as a part shows it.

import { bearing, fetchJSON } from "../../address.js";
import { listen } from "../../draw/dom.js";
import { observable, onDispose } from "../../draw/signal.js";
import { connection } from "../../socket.js";

/** @typedef {ReturnType<typeof followEvent>} Live */

/** An event that has not changed costs the server next to nothing. A large one that has costs more, so it is asked for less often. @param {wire.Event} [event] */
const pauseFor = (event) => (event?.state === "over" ? 10_000 : 1200 + 10 * (event?.entrants ?? 0));

/**
 * @param {string} id
 * @param {boolean} [asNobody] shows only what anyone with the link may see
 */
export function followEvent(id, asNobody) {
  const now = observable({
    event: /** @type {wire.Event | undefined} */ (undefined),
    error: /** @type {wire.Error | undefined} */ (undefined),
    /** The round of a Swiss whose pairings are wanted, or 0 for the latest. */
    round: 0,
  });
  const path = `api/events/${encodeURIComponent(id)}`;
  let [asked, timer, gone] = [0, 0, false];

  /** Any answer is the event as it then stands. @param {string} route @param {RequestInit} [request] */
  async function send(route, request) {
    const [turn, headers] = [++asked, asNobody ? {} : bearing(connection.token)];
    const round = now.event?.format === "swiss" ? `?round=${now.round || "latest"}` : "";
    clearTimeout(timer);
    try {
      const event = await fetchJSON(`${path}${route}${round}`, { ...request, headers });
      if (turn === asked) Object.assign(now, { event, error: undefined });
    } finally {
      if (turn === asked && !gone) timer = setTimeout(() => document.hidden || refresh(), pauseFor(now.event));
    }
  }

  const refresh = () =>
    send("").catch((error) => {
      if (!now.event || error.code === "not_found") now.error = error; // or else the header says what is wrong
    });

  refresh();
  listen(document, "visibilitychange", () => document.hidden || refresh());
  onDispose(() => {
    gone = true;
    clearTimeout(timer);
  });
  return {
    now,
    path,
    send,
    /** @param {string} route @param {object} body */
    post: (route, body) => send(route, { method: "POST", body: JSON.stringify(body) }),
    /** @param {number} round */
    show(round) {
      now.round = round;
      refresh();
    },
  };
}
