// This tab's picture of its room, kept by the server's messages.

import { go, route } from "./address.js";
import { savedValue } from "./browser-storage.js";
import { KEPT_CHAT_LINES } from "./constants.js";
import { observable, signal } from "./draw/signal.js";
import { games } from "./games/registry.js";
import { identityStorage, savedName, suggestName } from "./identity.js";
import { forgetMoves, holdMoves, settleMoves } from "./moves.js";
import { forgetPreloaded, preloadRoom } from "./preload.js";
import { ask, connection, send } from "./socket.js";

export const state = observable({
  room: /** @type {wire.Room | undefined} */ (undefined),
  /** Why this tab no longer has a seat. */
  lost: /** @type {{ code: string, error: wire.Error } | undefined} */ (undefined),
  /** The races of events that wait for the player. */
  calls: /** @type {wire.Call[]} */ ([]),
  /** The latest call or challenge from a member of one of the player's groups. */
  beckoned: /** @type {wire.Beckoned | undefined} */ (undefined),
  /** What the operator has to say. */
  site: /** @type {Partial<wire.Site>} */ ({}),
});

/** The latest of the teammates' pointers that have changed. */
export const teamPointers = signal(/** @type {wire.Pointer[]} */ ([]));

/** The part that follows an event puts its listener for event messages here. @type {{ hear?: (message: wire.Message) => void }} */
export const eventFollower = {};

/** The roles that this browser holds in its latest rooms, so that a reload needs no click. */
export const savedSeats = savedValue("seats", /** @type {[code: string, role: string][]} */ ([]), identityStorage);

/** The room that this tab is in, so that loading another of the site's pages keeps the seat. */
const tabRoom = savedValue("room", "", "sessionStorage");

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

/** The solo rooms that this tab has left. They have closed, and Back has no reason to stop at them. @type {Set<string>} */
export const leftSoloRooms = new Set();

/** @param {wire.Room} room */
function noteLeaving(room) {
  saveRole(room.code);
  if (room.solo && isHost(room)) leftSoloRooms.add(room.code);
}

/** @param {wire.Room} room */
export const memberIn = (room) => room.members.find((member) => member.player === connection.player);

/** @param {wire.Room} room a spectator in a large crowd is not listed */
export const roleIn = (room) => memberIn(room)?.role ?? "spectator";

/** @param {wire.Room} room */
export const isHost = (room) => room.host === connection.player;

/** Whether the viewer may send a request of that type as host.  @param {wire.Room} room @param {string} type */
export const may = (room, type) => isHost(room) && room.may.host.includes(type);

/** @param {wire.Room} room */
export const isRacing = (room) => room.phase === "playing" && room.boards[connection.player]?.status === "playing";

export const atRoom = () => ["r", "w", "tv"].includes(route().page);

/** The room as the server has told it, which `state.room` can be ahead of. @type {wire.Room | undefined} */
let told;

/** The start of a solo round that is on the screen before the server has begun it. @type {wire.Message & wire.Started | undefined} */
let foreseen;

/** Whether the round on the screen is one that the server has yet to confirm. */
export const isForeseen = () => Boolean(foreseen);

/**
 * The boards of others that have had a move. Their fields are signals, and later moves change them in place,
 * so that a move draws again only what shows that board and not all that reads the room.
 *
 * @type {WeakSet<wire.Board>}
 */
const watchedBoards = new WeakSet();

let resumeTimer = 0;
/** How many of the player's own requests for a room are under way. */
let entering = 0;
/** Whether this socket has asked for a duel. A place in the queue ends with its socket. */
let queued = false;

/** @param {wire.Message} message */
export function receive(message) {
  if (message.type === "event" || message.type === "entry") return eventFollower.hear?.(message);
  const before = state.room;
  if (message.type === "room") {
    told = message;
    state.lost = undefined;
    stopResuming();
    if (before && before.code !== message.code) noteLeaving(before);
    if (before?.code !== message.code) tabRoom.set(message.code);
    saveRole(message.code, roleIn(message));
    if (before?.queue && before.code !== message.code && entering === 0)
      go(`r/${message.code}`, atRoom() ? "replaceState" : "pushState");
    if (message.queue && !queued && roleIn(message) === "player") {
      queued = true;
      send({ type: "quick", game: message.queue, rated: true }).catch(() => {}); // the next socket asks again
    }
  } else if (message.type === "beckoned") {
    state.beckoned = message;
  } else if (message.type === "called") {
    state.calls = message.calls;
  } else if (message.type === "site" || message.type === "welcome") {
    state.site = message.type === "site" ? message : {};
    if (message.type === "welcome" && state.lost?.error.code === "banned") state.lost = undefined;
  } else if (message.type === "error" && ["replaced", "removed", "banned"].includes(message.code)) {
    loseSeat(message);
  } else if (message.type === "pointed") {
    teamPointers.set(message.pointers);
  } else if (told) {
    told = advance(told, message);
  }
  if (told?.code !== before?.code || (foreseen && told && told.round >= foreseen.round)) foreseen = undefined;
  // Until a foreseen round begins, answers are to the moves of the one before.
  if (!foreseen || message.type !== "moved") show(message);
  const room = state.room;
  // Someone who wandered to another page must not miss the start.
  if (room && before?.code === room.code && room.round > before.round && !atRoom()) go(`r/${room.code}`);
  if (room && !room.solo && room.next !== before?.next) preloadRoom(room);
}

/** @param {wire.Message} [message] the one that has changed the room */
function show(message) {
  state.room = told && settleMoves(foreseen ? advance(told, foreseen) : told, message, state.room);
}

/**
 * Starts the next solo round, and shows it at once. The server handles a socket's requests in order, so
 * moves on the new board follow without waiting. If it refuses, the round before comes back.
 *
 * @param {wire.Room} room
 * @param {unknown} view how the board will begin
 */
export async function startForeseen(room, view) {
  const { player } = connection;
  const { name, seat } = memberIn(room) ?? {};
  const fresh = { status: "playing", progress: 0 };
  foreseen = {
    type: "started",
    round: room.round + 1,
    game: room.game,
    category: room.category,
    commitment: "",
    startsAt: 0,
    endsAt: 0,
    racers: [{ ...fresh, player, name, seat }],
    boards: { [player]: { ...fresh, n: 0, frozenUntil: 0, view } },
  };
  show();
  try {
    await send({ type: "start" });
  } catch (error) {
    foreseen = undefined;
    show();
    throw error;
  }
}

/**
 * @param {wire.Room} room
 * @param {wire.Message} message
 * @returns {wire.Room}
 */
export function advance(room, message) {
  switch (message.type) {
    case "started": {
      const members = room.members.map((member) => ({ ...member, ready: false }));
      const omitted = {
        play: undefined,
        daily: undefined,
        practice: false,
        interrupted: false,
        cutShort: false,
        cheers: undefined,
      };
      return {
        ...room,
        ...omitted,
        ...message,
        members,
        phase: "playing",
        challenged: false,
        ghost: undefined,
        ended: undefined,
      };
    }
    case "moved": {
      const board = room.boards[message.player];
      if (!board) return room;
      const { n, status, progress, frozenUntil, lives, seen, change, last = board.last } = message;
      const view = change ? games[room.game].apply(board.view, change) : board.view;
      const next = { n, status, progress, frozenUntil, lives, seen, last, view };
      if (watchedBoards.has(board)) {
        Object.assign(board, next);
        return room;
      }
      if (message.player !== connection.player) watchedBoards.add(observable(next));
      const boards = { ...room.boards, [message.player]: next };
      return { ...room, boards, startsAt: message.startsAt ?? room.startsAt };
    }
    case "progress": {
      const news = new Map(message.racers.map((racer) => [racer.player, racer]));
      const racers = room.racers.map((racer) =>
        news.has(racer.player) ? { ...racer, ...news.get(racer.player) } : racer,
      );
      return { ...room, racers, startsAt: message.startsAt, endsAt: message.endsAt };
    }
    case "roster": {
      const omitted = [
        "challenged",
        "ghost",
        "scores",
        "tally",
        "owner",
        "admit",
        "chatOff",
        "classroom",
        "filter",
        "knocks",
        "paused",
        "event",
        "group",
        "kept",
        "public",
        "audience",
      ];
      return { ...room, ...Object.fromEntries(omitted.map((field) => [field, undefined])), ...message };
    }
    case "said": {
      const known = room.chat ?? [];
      const fresh = message.lines.filter(
        (line) => !known.some(({ player, at }) => player === line.player && at === line.at),
      );
      return { ...room, chat: [...known, ...fresh].slice(-KEPT_CHAT_LINES) };
    }
    case "cheered":
      return { ...room, cheers: message.cheers };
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
  if (error.reason === "erased") {
    saveRole(state.room.code);
    savedName.set(suggestName()); // it may have been erased on another device
  }
  state.lost = { code: state.room.code, error };
  state.room = told = undefined;
  forgetMoves();
}

/** How long to wait before asking again for a seat, by the code of each temporary refusal. @type {Record<string, number>} */
export const RESUME_AFTER = { unavailable: 1000, rate_limited: 2000 };

function stopResuming() {
  clearTimeout(resumeTimer);
  connection.resuming = false;
}

/** Takes the seat back after the connection has returned. */
export function resume() {
  queued = false;
  foreseen = undefined;
  state.calls = [];
  forgetPreloaded();
  stopResuming();
  connection.resuming = Boolean(state.room);
  holdMoves();
  rejoin();
}

function rejoin() {
  const code = state.room?.code ?? (atRoom() && route().id !== "-" ? "" : tabRoom.get());
  const role = state.room ? roleIn(state.room) : savedRole(code);
  if (!role) return;
  send({ type: "join", code, role }).catch((error) => {
    if (error.code in RESUME_AFTER) rejoinAfter(RESUME_AFTER[error.code]);
    else if (error.code !== "offline") loseSeat(error);
  });
}

/** @param {number} ms */
function rejoinAfter(ms) {
  // It waits while the player is entering another room, or the rejoin would take them out of that one.
  resumeTimer = setTimeout(() => (entering > 0 || connection.state !== "online" ? rejoinAfter(ms) : rejoin()), ms);
}

/** @param {wire.Request} request one that is answered with a room */
export async function enter(request) {
  entering++;
  if (request.type === "quick" && request.rated) queued = true;
  return /** @type {wire.Room} */ (await ask(request).finally(() => entering--));
}

/** Forgets the room, once the server has confirmed that the player has left. @param {string} code */
export function forgetRoom(code) {
  stopResuming();
  saveRole(code);
  state.room = told = undefined;
  forgetMoves();
}
