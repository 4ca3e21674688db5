// The one connection: it says hello, matches replies to requests, notices
// silence, and comes back by itself. It knows nothing of rooms.

import { fetchJSON, route, siteURL } from "./address.js";
import { changed } from "./changes.js";
import { syncClock } from "./clock.js";
import { saved } from "./saved.js";

const PING_EVERY = 5000;
const PATIENCE = 8000;
/** How long a join may take while its room is moved off a dead node. Pings wait behind it. */
const LONGEST_JOIN = 8000;
/** A restarted round's clock does not wait for latecomers, so at first retries stay quick. */
const [QUICK_RETRY, QUICK_FOR, LONGEST_RETRY] = [1000, 60_000, 5000];
/** The close code of a server, or an address, that has all the connections that it may. */
const TRY_LATER = 1013;

/** @typedef {wire.Message & { re?: number }} Incoming */

export const connection = {
  /** "blocked" is a server that answers HTTP and not the socket, and "full" one that has turned it away. */
  state: /** @type {"connecting" | "online" | "offline" | "blocked" | "full"} */ ("connecting"),
  /** False while the server says that it has lost the rest of its cluster. */
  available: true,
  /** True from a return until the seat that was held before is back, which may take seconds. */
  resuming: false,
  player: "",
  token: "",
  /** The server's address on its network, where this page's is localhost. */
  lan: "",
};

/** A big screen is a guest of its own, or it would take the seat of whoever opened it. */
export const isTelevision = route().page === "tv";
export const ownArea = isTelevision ? "sessionStorage" : "localStorage";

export const savedToken = saved("token", "", ownArea);
export const savedName = saved("name", "", ownArea);

/** @type {{ greeted(): void, message(message: wire.Message): void }} */
let listener;
/** @type {WebSocket | undefined} */
let socket;
let lastID = 0;
let failures = 0;
let [lostAt, triedAt] = [0, 0];
/** The count of failures at which HTTP last got through. */
let reachableAt = -1;
let retryTimer = 0;
let silenceTimer = 0;
/** @type {Map<number, { type: string, resolve(reply: wire.Message): void, reject(error: object): void }>} */
const waiting = new Map();
/** @type {Set<() => void>} */
const waitingForLink = new Set();

const offline = { code: "offline", message: "" };

/** @param {typeof listener} to */
export function connect(to) {
  listener = to;
  open();
  setInterval(checkAlive, PING_EVERY);
  // A phone that wakes may hold a socket that died while it slept.
  const wake = () => (socket ? checkAlive(PATIENCE / 3) : open());
  addEventListener("online", wake);
  addEventListener("offline", () => lose());
  document.addEventListener("visibilitychange", () => document.hidden || wake());
}

function open() {
  clearTimeout(retryTimer);
  triedAt = performance.now();
  socket = new WebSocket(siteURL("ws").replace(/^http/, "ws"), "flagrace.v1");
  socket.onopen = () => greet().catch(() => {}); // a failure ends in lose()
  socket.onclose = (event) => lose(event.code === TRY_LATER && connection.state !== "online");
  socket.onmessage = (event) => {
    clearTimeout(silenceTimer);
    silenceTimer = 0;
    for (const message of /** @type {Incoming[]} */ ([JSON.parse(event.data)].flat())) receive(message);
  };
  silenceTimer = setTimeout(lose, PATIENCE);
}

async function greet() {
  const sentAt = Date.now();
  const hello = (/** @type {string} */ token) => send({ type: "hello", name: savedName.get(), token });
  silenceTimer ||= setTimeout(lose, PATIENCE);
  const reply = await hello(connection.token || savedToken.get()).catch((error) =>
    error.code === "bad_token" ? hello("") : Promise.reject(error),
  );
  const welcome = /** @type {wire.Welcome} */ (reply);
  syncClock(sentAt, welcome.now);
  if (welcome.token !== connection.token) savedToken.set(welcome.token);
  failures = 0;
  Object.assign(connection, { state: "online", player: welcome.player, token: welcome.token, lan: welcome.lan ?? "" });
  listener.greeted();
  for (const proceed of waitingForLink) proceed();
  changed();
}

/** @param {Incoming} message */
function receive(message) {
  const waiter = waiting.get(message.re ?? 0);
  waiting.delete(message.re ?? 0);
  if (waiter && message.type === "error") return waiter.reject({ ...message, asked: waiter.type });
  if (message.type === "service") connection.available = message.available;
  listener.message(message);
  waiter?.resolve(message);
}

function lose(turnedAway = false) {
  if (!socket) return;
  socket.onopen = socket.onclose = socket.onmessage = null;
  socket.close();
  socket = undefined;
  clearTimeout(silenceTimer);
  silenceTimer = 0;
  for (const waiter of waiting.values()) waiter.reject(offline);
  waiting.clear();
  if (turnedAway) connection.state = "full";
  else if (connection.state !== "blocked") connection.state = "offline";
  connection.available = true;
  if (failures++ === 0) {
    lostAt = performance.now();
    reachableAt = -1;
  }
  retry();
  changed();
}

function retry() {
  clearTimeout(retryTimer);
  if (connection.state === "full") {
    retryTimer = setTimeout(open, LONGEST_RETRY * (0.5 + Math.random() / 2));
    return;
  }
  const longest = performance.now() - lostAt < QUICK_FOR ? QUICK_RETRY : LONGEST_RETRY;
  retryTimer = setTimeout(
    failures < 3 ? open : probe,
    Math.min(100 * 2 ** failures, longest) * (0.5 + Math.random() / 2),
  );
}

/**
 * Asks whether HTTP gets through before spending a socket. A browser does not say why
 * one failed, and after many failures it holds each new one back for seconds.
 */
async function probe() {
  const health = await fetchJSON("healthz", { signal: AbortSignal.timeout(2 * QUICK_RETRY) }).then(
    () => "well",
    (error) => (error?.code === "offline" ? "absent" : "ailing"),
  );
  if (socket) return;
  // One success could be a server that has only just come back.
  connection.state = health === "well" && reachableAt === failures - 1 ? "blocked" : "offline";
  reachableAt = health === "well" ? failures : -1;
  // A proxy may keep the health route to itself.
  if (health !== "absent" || performance.now() - triedAt >= LONGEST_RETRY) open();
  else retry();
  changed();
}

/** @param {number} [patience] */
function checkAlive(patience = PATIENCE) {
  if (connection.state !== "online") return;
  const joining = [...waiting.values()].some(({ type }) => type === "join");
  silenceTimer ||= setTimeout(lose, patience + (joining ? LONGEST_JOIN : 0));
  const sentAt = Date.now();
  send({ type: "ping" }).then(
    (pong) => syncClock(sentAt, /** @type {wire.Pong} */ (pong).now),
    () => {},
  );
}

/**
 * Sends at once, or fails with the code "offline".
 *
 * @param {wire.Request} request
 * @returns {Promise<wire.Message>}
 */
export function send(request) {
  return new Promise((resolve, reject) => {
    if (socket?.readyState !== WebSocket.OPEN) return reject(offline);
    waiting.set(++lastID, { type: request.type, resolve, reject });
    socket.send(JSON.stringify({ ...request, id: lastID }));
  });
}

/**
 * Sends what the player asked for, waiting a little for a connection if need be.
 *
 * @param {wire.Request} request
 * @returns {Promise<wire.Message>}
 */
export async function ask(request) {
  if (connection.state !== "online") {
    await new Promise((resolve) => {
      const proceed = () => resolve(waitingForLink.delete(proceed));
      waitingForLink.add(proceed);
      setTimeout(proceed, PATIENCE / 2);
    });
  }
  if (connection.state !== "online") throw offline;
  // A seat that cannot be taken back just now has not been lost.
  return send(request).catch((error) =>
    Promise.reject(error.code === "not_in_room" && connection.resuming ? { ...error, code: "unavailable" } : error),
  );
}
