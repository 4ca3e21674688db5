// Follows an event over the socket, for as long as a part shows it.

import { authHeader, fetchJSON, fetchOK } from "../../address.js";
import { listen } from "../../draw/dom.js";
import { observable, onDispose, watch } from "../../draw/signal.js";
import { connection, send } from "../../socket.js";
import { eventFollower, RESUME_AFTER } from "../../state.js";
import { withEntry, withUpdate } from "./updates.js";

/**
 * @param {string} id
 * @param {Pick<wire.Follow, "anonymous" | "brief">} options
 */
export function followEvent(id, options) {
  const now = observable({
    event: /** @type {wire.Event | undefined} */ (undefined),
    error: /** @type {wire.Error | undefined} */ (undefined),
    /** The round of a Swiss whose pairings are wanted, or 0 for the latest. */
    round: 0,
    /** The entrant of an open event whose tries are wanted, or "" for the server's choice. */
    entrant: "",
    hidden: document.hidden,
  });
  const path = `api/events/${encodeURIComponent(id)}`;
  /** @type {wire.Event | undefined} */
  let shared;
  /** @type {wire.Entry | undefined} */
  let entry;

  /** @param {wire.Message} message */
  function hear(message) {
    // A link may have another case, or a full stop after it.
    const isOurs = (/** @type {string} */ other) => id.toLowerCase().startsWith(other);
    if (message.type === "entry" && isOurs(message.event)) entry = message;
    if (message.type === "event" && isOurs(message.head.id)) {
      now.error = message.error;
      shared = message.error ? undefined : withUpdate(shared, message);
    }
    if (shared && entry) now.event = withEntry(shared, entry);
  }

  /** Sends `follow`, and again after a temporary refusal, until the round or the entrant to show changes. */
  function follow() {
    let [timer, wanted] = [0, true];
    const ask = () =>
      send({ type: "follow", event: id, round: now.round, entrant: now.entrant, ...options }).catch((error) => {
        if (!wanted || error.code === "offline") return; // the header says so, and the next socket asks again
        if (error.code in RESUME_AFTER) timer = setTimeout(ask, RESUME_AFTER[error.code]);
        if (error.reason || !(error.code in RESUME_AFTER)) now.error = error;
      });
    eventFollower.hear = hear;
    ask();
    onDispose(() => {
      wanted = false;
      clearTimeout(timer);
    });
  }

  /** A socket follows one event, so another part may have taken it over already. */
  function stop() {
    if (eventFollower.hear !== hear) return;
    eventFollower.hear = undefined;
    send({ type: "follow", event: "" }).catch(() => {}); // a socket that is gone follows nothing
  }

  const headers = () => (options.anonymous || !connection.token ? {} : authHeader(connection.token));

  /** Someone who cannot have a socket still sees the event as it stands. */
  async function fetchOnce() {
    const event = await fetchJSON(path, { headers: headers() }).catch(() => undefined);
    now.event ??= event;
  }

  watch(
    () => connection.state === "online" && !now.hidden && `${connection.player} ${now.round} ${now.entrant}`,
    (wanted) => (wanted ? follow() : stop()),
  );
  watch(
    () => !now.event && ["offline", "blocked", "full"].includes(connection.state),
    (lacking) => lacking && fetchOnce(),
  );
  listen(document, "visibilitychange", () => (now.hidden = document.hidden));
  onDispose(stop);

  /** Sends a change to the event. Its effect arrives over the socket, so the reply has no body. @param {string} method @param {string} route @param {object} [body] */
  const change = (method, route, body) =>
    fetchOK(`${path}${route}`, {
      method,
      headers: { ...headers(), Prefer: "return=minimal" },
      body: JSON.stringify(body),
    });
  return { now, path, change };
}
