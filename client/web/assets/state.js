// This tab's picture of its room, kept by the server's messages.

import { go, route } from "./address.js";
import { changed } from "./changes.js";
import { games } from "./games/games.js";
import { forgetMoves, holdMoves, settleMoves } from "./moves.js";
import { saved } from "./saved.js";
import { ask, connection, isTelevision, ownArea, send } from "./socket.js";
import { t } from "./text.js";
import { confirmed } from "./ui/controls.js";

export const state = {
  /** @type {wire.Room | undefined} */
  room: undefined,
  /** Why this tab no longer has a seat. @type {{ code: string, error: wire.Error } | undefined} */
  lost: undefined,
};

/** The roles that this browser holds in its latest rooms, so that a reload needs no click. */
const savedSeats = saved("seats", /** @type {[code: string, role: string][]} */ ([]), ownArea);

/** The room that this tab is in, so that loading another of the site's pages keeps the seat. */
const tabRoom = saved("room", "", "sessionStorage");

/** The server never sends a challenge or a ghost back, so the host keeps them for changing other settings. */
export const savedChallenge = saved("challenge", /** @type {wire.Settings} */ ({}), "sessionStorage");

/** @param {string} code */
export const savedRole = (code) => savedSeats.get().find(([seat]) => seat === code)?.[1];

/**
 * @param {string} code
 * @param {string} [role] none to forget the seat
 */
function saveRole(code, role) {
  if (savedRole(code) === role) return;
  const others = savedSeats.get().filter(([seat]) => seat !== code);
  savedSeats.set(role ? [[code, role], ...others.slice(0, 9)] : others);
}

/** @param {wire.Room} room */
export const memberIn = (room) => room.members.find((member) => member.player === connection.player);

/** @param {wire.Room} room a spectator in a large crowd is not listed */
export const roleIn = (room) => memberIn(room)?.role ?? "spectator";

/** @param {wire.Room} room */
export const isHost = (room) => room.host === connection.player;

/** @param {wire.Room} room */
export const isRacing = (room) => room.phase === "playing" && room.boards[connection.player]?.status === "playing";

const atRoom = () => ["r", "w", "tv"].includes(route().page);

/** The round that has been prepared for, since this tab last joined. */
let prepared = "";

/** The room as the server has told it, which `state.room` can be ahead of. @type {wire.Room | undefined} */
let told;

let resumeTimer = 0;
/** How many of the player's own requests for a room are under way. */
let entering = 0;

/** Fetches what the coming rounds need, and has "go" wait for what the next one does. @param {wire.Room} room */
async function prepare({ next, settings, code }) {
  const key = JSON.stringify([code, next]);
  if (key === prepared) return;
  prepared = key;
  const loading = games[next.game].prepare?.(next.puzzle);
  const tell = (/** @type {boolean} */ loading) => send({ type: "loading", loading }).catch(() => {}); // joining resets it
  tell(Boolean(loading));
  await loading;
  if (loading && key === prepared) tell(false);
  for (const { game = "", puzzle } of [settings, settings.series?.alternate ?? next]) games[game].prepare?.(puzzle);
}

/** @param {wire.Message} message */
export function receive(message) {
  const before = state.room;
  if (message.type === "room") {
    told = message;
    state.lost = undefined;
    stopResuming();
    if (before && before.code !== message.code) saveRole(before.code);
    if (before?.code !== message.code) tabRoom.set(message.code);
    saveRole(message.code, roleIn(message));
  } else if (message.type === "error" && ["replaced", "removed"].includes(message.code)) {
    loseSeat(message);
  } else if (told) {
    told = advance(told, message);
  }
  state.room = told && settleMoves(told, message, before);
  const room = state.room;
  // Someone who wandered to another page must not miss the start.
  if (room && before?.code === room.code && room.round > before.round && !atRoom()) go(`r/${room.code}`);
  if (room && !room.solo && room.next !== before?.next) prepare(room);
  changed();
}

/**
 * @param {wire.Room} room
 * @param {wire.Message} message
 * @returns {wire.Room}
 */
function advance(room, message) {
  switch (message.type) {
    case "started": {
      const members = room.members.map((member) => ({ ...member, ready: false }));
      const omitted = { daily: undefined, interrupted: false };
      return { ...room, ...omitted, ...message, members, phase: "playing", challenged: false, ended: undefined };
    }
    case "moved": {
      const board = room.boards[message.player];
      if (!board) return room;
      const { n, status, progress, frozenUntil, change } = message;
      const view = change ? games[room.game].apply(board.view, change) : board.view;
      const boards = { ...room.boards, [message.player]: { n, status, progress, frozenUntil, view } };
      return { ...room, boards, startsAt: message.startsAt ?? room.startsAt };
    }
    case "progress": {
      const news = new Map(message.racers.map((racer) => [racer.player, racer]));
      const racers = room.racers.map((racer) => ({ ...racer, ...news.get(racer.player) }));
      return { ...room, racers, startsAt: message.startsAt, endsAt: message.endsAt };
    }
    case "roster":
      return { ...room, challenged: false, scores: undefined, ...message };
    case "said": {
      const known = room.chat ?? [];
      const fresh = message.lines.filter(
        (line) => !known.some(({ player, at }) => player === line.player && at === line.at),
      );
      return { ...room, chat: [...known, ...fresh].slice(-30) };
    }
    case "crowd":
      return { ...room, spectators: message.spectators };
    default:
      return room; // "ended" is followed by a snapshot that holds it
  }
}

/** @param {wire.Error} error */
function loseSeat(error) {
  tabRoom.set("");
  stopResuming();
  if (!state.room) return;
  state.lost = { code: state.room.code, error };
  state.room = told = undefined;
  forgetMoves();
  changed();
}

/** How long to wait before asking again for a seat, after the refusals that pass. @type {Record<string, number>} */
export const RESUME_AFTER = { unavailable: 1000, rate_limited: 2000 };

function stopResuming() {
  clearTimeout(resumeTimer);
  connection.resuming = false;
}

/** Takes the seat back after the connection has returned. */
export function resume() {
  prepared = "";
  stopResuming();
  connection.resuming = Boolean(state.room);
  holdMoves();
  rejoin();
}

function rejoin() {
  const code = state.room?.code ?? (atRoom() ? "" : tabRoom.get());
  const role = state.room ? roleIn(state.room) : savedRole(code);
  if (!role) return;
  send({ type: "join", code, role }).catch((error) => {
    if (error.code in RESUME_AFTER) rejoinAfter(RESUME_AFTER[error.code]);
    else if (error.code !== "offline") loseSeat(error);
  });
}

/** @param {number} ms */
function rejoinAfter(ms) {
  // Sent behind the player's request for another room, it would take them out of that one.
  resumeTimer = setTimeout(() => (entering > 0 || connection.state !== "online" ? rejoinAfter(ms) : rejoin()), ms);
}

/** @param {wire.Request} request one that is answered with a room */
async function enter(request) {
  entering++;
  return /** @type {wire.Room} */ (await ask(request).finally(() => entering--));
}

/** Leaving a room gives up its round, however the player comes to leave. */
async function mayLeave() {
  const { room } = state;
  return !room || !isRacing(room) || (room.solo && !room.daily) || confirmed(t("arena.leave.sure"), t("room.leave"));
}

/**
 * @param {wire.Settings} settings
 * @param {boolean} solo
 */
export async function createRoom(settings, solo) {
  if (!(await mayLeave())) return;
  if (solo) await games[settings.game ?? ""].prepare?.(settings.puzzle);
  const room = await enter({ type: "create", settings, solo });
  savedChallenge.set({ challenge: settings.challenge, ghost: settings.ghost });
  go(`r/${room.code}`);
}

/** @param {string} game */
export async function quickRace(game) {
  if (await mayLeave()) go(`r/${(await enter({ type: "quick", game })).code}`);
}

/**
 * @param {string} code as it was typed
 * @param {string} role
 * @param {string} [password]
 */
export async function joinRoom(code, role, password) {
  const same =
    state.room &&
    code
      .toUpperCase()
      .replace(/[^A-Z]/g, "")
      .includes(state.room.code);
  if (!same && !(await mayLeave())) return;
  const room = await enter({ type: "join", code, role, password });
  go(`${isTelevision ? "tv" : "r"}/${room.code}`, atRoom() ? "replaceState" : "pushState");
}

export async function leaveRoom() {
  const code = state.room?.code ?? "";
  if (!(await mayLeave())) return;
  await ask({ type: "leave" });
  stopResuming();
  saveRole(code);
  state.room = told = undefined;
  forgetMoves();
  go("", "replaceState");
}
