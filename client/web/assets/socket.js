// The one connection: it says hello, matches replies to requests, notices
// silence, and comes back by itself. It knows nothing of rooms.

import { fetchJSON, route, siteURL } from "./address.js";
import { changed } from "./changes.js";
import { syncClock } from "./clock.js";
import { saved } from "./saved.js";

const PING_EVERY = 5000;
const PATIENCE = 8000;
const LONGEST_RETRY = 5000;

/** @typedef {wire.Message & { re?: number }} Incoming */

export const connection = {
  /** "blocked" is a server that answers HTTP and not the socket. */
  state: /** @type {"connecting" | "online" | "offline" | "blocked"} */ ("connecting"),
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
/** The count of failures at which HTTP last got through. */
let reachableAt = -1;
let retryTimer = 0;
let silenceTimer = 0;
/** @type {Map<number, { resolve(reply: wire.Message): void, reject(error: wire.Error): void }>} */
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
  addEventListener("offline", lose);
  document.addEventListener("visibilitychange", () => document.hidden || wake());
}

function open() {
  clearTimeout(retryTimer);
  socket = new WebSocket(siteURL("ws").replace(/^http/, "ws"), "flagrace.v1");
  socket.onopen = () => greet().catch(() => {}); // a failure ends in lose()
  socket.onclose = lose;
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
  if (waiter && message.type === "error") return waiter.reject(message);
  listener.message(message);
  waiter?.resolve(message);
}

function lose() {
  if (!socket) return;
  socket.onopen = socket.onclose = socket.onmessage = null;
  socket.close();
  socket = undefined;
  clearTimeout(silenceTimer);
  silenceTimer = 0;
  for (const waiter of waiting.values()) waiter.reject(offline);
  waiting.clear();
  if (connection.state !== "blocked") connection.state = "offline";
  failures++;
  retryTimer = setTimeout(open, Math.min(100 * 2 ** failures, LONGEST_RETRY) * (0.5 + Math.random() / 2));
  if (failures >= 3) diagnose();
  changed();
}

/** A browser does not say why a socket failed, so ask whether HTTP gets through. */
async function diagnose() {
  const before = failures;
  const reachable = await fetchJSON("healthz").then(Boolean, () => false);
  // One success could be a server that has only just come back.
  const blocked = reachable && reachableAt === before - 1;
  reachableAt = reachable ? before : -1;
  if (connection.state !== "online") connection.state = blocked ? "blocked" : "offline";
  changed();
}

/** @param {number} [patience] */
function checkAlive(patience = PATIENCE) {
  if (connection.state !== "online") return;
  silenceTimer ||= setTimeout(lose, patience);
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
    waiting.set(++lastID, { resolve, reject });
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
  return connection.state === "online" ? send(request) : Promise.reject(offline);
}
