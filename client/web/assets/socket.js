// The one connection: it says hello, matches replies to requests, notices
// silence, and comes back by itself. It knows nothing of rooms.

import { authHeader, fetchJSON, siteURL } from "./address.js";
import { syncClock } from "./clock.js";
import { PACKED_SUBPROTOCOL } from "./constants.js";
import { observable } from "./draw/signal.js";
import { hasSwitched, noteErasure, ownToken, savedName, savedToken } from "./identity.js";
import { packMove, unpacker } from "./packed.js";
import { noteVersion } from "./upgrade.js";

const PING_EVERY = 5000;
const PATIENCE = 8000;
/** How long a join may take while its room is moved off a dead node. Pings wait behind it. */
const LONGEST_JOIN = 8000;
/** A restarted round's clock does not wait for latecomers, so at first retries stay quick. */
const [QUICK_RETRY, QUICK_FOR, LONGEST_RETRY] = [1000, 60_000, 5000];
/** The close code of a server, or an address, that has all the connections that it may. */
const TRY_LATER = 1013;

/** @typedef {import("./packed.js").Incoming} Incoming */

export const connection = observable({
  /** "blocked" is a server that answers HTTP and not the socket, and "full" one that has turned it away. */
  state: /** @type {"connecting" | "online" | "offline" | "blocked" | "full"} */ ("connecting"),
  /** Why the operator keeps this browser out, if they do. */
  banned: /** @type {wire.Error | undefined} */ (undefined),
  /** Whether another device has ended this one's token. The socket then stays closed. */
  signedOut: false,
  /** False while the server says that it has lost the rest of its cluster. */
  available: true,
  /** True from a return until the seat that was held before is back, which may take seconds. */
  resuming: false,
  player: "",
  token: "",
  /** The server's address on its network, where this page's is localhost. */
  lan: "",
});

/** Whether the server can be heard from, and has the player's seat if there is one. */
export const isLive = () => connection.state === "online" && connection.available && !connection.resuming;

/** @type {{ greeted(): void, message(message: wire.Message): void }} */
let listener;
/** @type {WebSocket | undefined} */
let socket;
let lastID = 0;
/** Since the last welcome: the tries that have failed, and the sockets in a row that did though the server was well. */
let [failures, refusedSockets] = [0, 0];
let lostAt = 0;
let helloSentAt = 0;
/** Whether this socket has said hello as a new player, whose requests need not wait for the welcome. */
let newcomer = false;
let probing = false;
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
  // The server closes a socket that stays silent, as it may have while a slow line fetched the scripts.
  open(headStart.socket.readyState <= WebSocket.OPEN ? headStart.socket : undefined);
  setInterval(checkAlive, PING_EVERY);
  // A phone that wakes may hold a socket that died while it slept.
  const wake = () => (socket ? checkAlive(PATIENCE / 3) : probe());
  addEventListener("online", wake);
  addEventListener("offline", () => lose());
  document.addEventListener("visibilitychange", () => document.hidden || wake());
}

function open(opened = headStart.openSocket()) {
  clearTimeout(retryTimer);
  socket = opened;
  socket.binaryType = "arraybuffer";
  const unpack = unpacker();
  let reading = Promise.resolve();
  /** Inflating takes a moment, which later frames and the socket's end must wait for. @param {() => unknown} step */
  function inTurn(step) {
    reading = reading.then(async () => void (socket === opened && (await step()))).catch(reportError);
  }
  const begin = () => greet().catch(() => socket === opened && lose());
  if (socket.readyState === WebSocket.OPEN) begin();
  else socket.onopen = begin;
  socket.onclose = (event) => inTurn(() => lose(event.code === TRY_LATER && connection.state !== "online"));
  socket.onmessage = (event) => {
    clearTimeout(silenceTimer);
    silenceTimer = 0;
    inTurn(async () => {
      const messages = await unpack(event.data).catch((error) => {
        lose(); // later frames rest on this one, and a new socket begins with a snapshot
        throw error;
      });
      if (socket === opened) for (const message of messages) receive(message);
    });
  };
  silenceTimer = setTimeout(lose, PATIENCE);
}

async function greet() {
  const token = connection.token || (await ownToken());
  helloSentAt = Date.now();
  const [name, language] = [savedName.get(), document.documentElement.lang];
  const hello = (/** @type {string} */ token) => send({ type: "hello", name, token, language, ahead: true });
  silenceTimer ||= setTimeout(lose, PATIENCE);
  const reply = hello(token);
  // A token may be refused, or have a seat to take back first.
  newcomer = !token && socket?.readyState === WebSocket.OPEN;
  if (newcomer) for (const proceed of waitingForLink) proceed();
  await reply.catch((error) => {
    if (error.code === "banned" && token && !connection.player) nameBannedPlayer(token);
    return error.code === "bad_token" && !connection.signedOut ? hello("") : Promise.reject(error);
  });
}

/** It does not wait for anything, because the answer to a newcomer's request may be in the same frame. @param {wire.Welcome} welcome */
function goOnline(welcome) {
  syncClock(helloSentAt, welcome.now);
  if (noteErasure(welcome.erasedAt)) send({ type: "rename", name: savedName.get() }).catch(() => {}); // the next hello carries it
  if (welcome.token !== connection.token && !hasSwitched()) savedToken.set(welcome.token);
  failures = refusedSockets = 0;
  noteVersion(welcome.page);
  Object.assign(connection, { state: "online", player: welcome.player, token: welcome.token, lan: welcome.lan ?? "" });
  listener.greeted();
  for (const proceed of waitingForLink) proceed();
}

/** They get no welcome, but their data is still theirs to export and erase. @param {string} token */
function nameBannedPlayer(token) {
  fetchJSON("api/me", { headers: authHeader(token) }).then(
    ({ player }) => Object.assign(connection, { player, token }),
    () => {}, // the next hello tries again
  );
}

/** @param {Incoming} message */
function receive(message) {
  const waiter = waiting.get(message.re ?? 0);
  waiting.delete(message.re ?? 0);
  if (message.type === "welcome") connection.banned = undefined;
  if (message.type === "error" && message.code === "banned") connection.banned = message;
  if (message.type === "error" && message.reason === "signed_out") connection.signedOut = true;
  if (waiter && message.type === "error") return waiter.reject({ ...message, asked: waiter.type });
  if (message.type === "site") noteErasure(message.erasedAt);
  if (message.type === "service") connection.available = message.available;
  listener.message(message);
  if (message.type === "welcome") goOnline(message);
  waiter?.resolve(message);
}

function lose(turnedAway = false) {
  if (!socket) return;
  socket.onopen = socket.onclose = socket.onmessage = null;
  socket.close();
  socket = undefined;
  newcomer = false;
  clearTimeout(silenceTimer);
  silenceTimer = 0;
  for (const waiter of waiting.values()) waiter.reject(offline);
  waiting.clear();
  if (turnedAway) connection.state = "full";
  else if (connection.state !== "blocked") connection.state = "offline";
  connection.available = true;
  if (failures === 0) lostAt = performance.now();
  retry();
}

function retry() {
  clearTimeout(retryTimer);
  if (connection.signedOut) return;
  const patient = connection.state === "full" || connection.banned || performance.now() - lostAt >= QUICK_FOR;
  const wait = patient ? LONGEST_RETRY : Math.min(200 * 2 ** failures, QUICK_RETRY);
  failures++;
  retryTimer = setTimeout(probe, wait * (0.5 + Math.random() / 2));
}

/**
 * Opens a socket only once HTTP gets through. A browser does not say why a socket
 * failed, and after each failure Firefox holds the next one back for longer, up to a minute.
 */
async function probe() {
  if (probing) return;
  probing = true;
  const health = await askHealth();
  probing = false;
  if (socket) return;
  refusedSockets = health === "well" && connection.state !== "full" ? refusedSockets + 1 : 0;
  // The first socket is yet to be tried, and the next could have met a server that was just stopping.
  if (connection.state !== "full") connection.state = refusedSockets > 2 ? "blocked" : "offline";
  if (health === "absent") retry();
  else open();
}

/** @returns {Promise<"well" | "ailing" | "absent">} */
async function askHealth() {
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), failures % 4 === 3 ? PATIENCE : 2 * QUICK_RETRY); // a line may be slow
  try {
    const { signal } = timeout;
    const answer = await fetch(siteURL("healthz"), { signal });
    if (answer.status >= 500) return "absent";
    // A private site whose password has changed asks for the new one.
    if (refusedSockets && (await fetch(siteURL("api/site"), { signal })).status === 401) location.reload();
    const status = (await answer.json().catch(() => undefined))?.status;
    if (typeof status === "string") return status === "no_nats" ? "ailing" : "well";
    // A proxy may keep the health route to itself.
    return (await fetch(siteURL(""), { method: "HEAD", signal })).ok ? "well" : "absent";
  } catch {
    return "absent";
  } finally {
    clearTimeout(timer);
  }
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
    const packed = request.type === "move" && socket.protocol === PACKED_SUBPROTOCOL && packMove(lastID, request);
    socket.send(packed || JSON.stringify({ ...request, id: lastID }));
  });
}

/**
 * Sends what the player asked for, waiting a little for a connection if need be.
 *
 * @param {wire.Request} request
 * @returns {Promise<wire.Message>}
 */
export async function ask(request) {
  const mayAsk = () => connection.state === "online" || (newcomer && !connection.banned);
  if (!mayAsk() && !connection.banned) {
    await new Promise((resolve) => {
      const proceed = () => resolve(waitingForLink.delete(proceed));
      waitingForLink.add(proceed);
      setTimeout(proceed, PATIENCE / 2);
    });
  }
  if (!mayAsk()) throw connection.banned ?? offline;
  return send(request).catch((error) => {
    // A newcomer's hello was refused.
    if (connection.state !== "online") throw connection.banned ?? offline;
    // A seat that cannot be taken back just now has not been lost.
    throw error.code === "not_in_room" && connection.resuming ? { ...error, code: "unavailable" } : error;
  });
}
