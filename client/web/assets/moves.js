// The player's moves from the click until the server has them on disk. They are sent
// without waiting, and again whenever the server's board turns out to be behind them;
// their numbers keep the server from applying one twice.

import { serverNow } from "./clock.js";
import { signal } from "./draw/signal.js";
import { games } from "./games/registry.js";
import { connection, send } from "./socket.js";
import { showError } from "./ui/toast.js";
import { addUnsaved, dropFrom, dropUpTo, unsavedMoves, unsavedRange } from "./unsaved-moves.js";

/** The most moves in flight: more than a fast player makes in a round trip, and few enough to send again after a refusal. */
const MOST_UNANSWERED = 100;
/** The most answered moves that are kept while the server's disk fails. A new socket may send this many at once. */
const MOST_UNSAVED = 900;

/** The player's board as the server last told it, while it is in play. @type {wire.Board | undefined} */
let board;
/** The number of the last move that the screen shows as answered, while the player is racing. */
let answered = Infinity;
/** The unsaved moves after that one, which the board shows as pending. */
const pending = signal(/** @type {wire.EngineMove[]} */ ([]));
/** Whether this socket is in the room. */
let seated = false;
/** The last number sent on this socket. */
let sent = 0;
let pauseTimer = 0;
/** The board's `frozenUntil` at the last move. */
let lastThaw = 0;

export const pendingMoves = pending.get;

function listPending() {
  const before = pending.get();
  const next = [];
  for (let n = answered + 1, move = unsavedMoves.get(n); move; move = unsavedMoves.get(++n)) next.push(move);
  if (next.length !== before.length || next[0] !== before[0]) pending.set(next);
}

/**
 * @param {wire.Room} room
 * @param {wire.EngineMove} move
 */
export function makeMove(room, move) {
  const { n, frozenUntil, seen = 0 } = room.boards[connection.player];
  // In a chain each move builds on the one before, so all pending moves were chosen on the board that the first one saw.
  const known = (games[room.game].movesFormChain ? unsavedMoves.get(n + 1)?.seen : undefined) ?? seen;
  const shared = room.racers[0].team ? { seen: known } : {};
  addUnsaved(room, n + pending.get().length + 1, { ...move, ...shared, thawed: frozenUntil > lastThaw });
  lastThaw = frozenUntil;
  listPending();
  sendMoves();
}

function sendMoves() {
  if (!board || !seated || pauseTimer || connection.state !== "online") return;
  for (sent = Math.max(sent, board.n); sent < board.n + MOST_UNANSWERED; sent++) {
    const move = unsavedMoves.get(sent + 1);
    // An outage prolongs a freeze, which would swallow a move that the player had waited to make.
    if (!move || (move.thawed && sent > board.n)) return;
    if (move.thawed && serverNow() < board.frozenUntil) return pause(100);
    transmit(sent + 1, move);
  }
}

/** Sends nothing for a while, and then all that is unanswered. @param {number} ms */
function pause(ms) {
  pauseTimer ||= setTimeout(() => {
    pauseTimer = sent = 0;
    sendMoves();
  }, ms);
}

/**
 * @param {number} n
 * @param {import("./unsaved-moves.js").UnsavedMove} move
 */
function transmit(n, move) {
  const { action, cell, mark, seen } = move;
  send({ type: "move", round: unsavedRange.round, n, action, cell, mark, seen }).catch(
    (/** @type {wire.Error} */ error) => {
      if (error.code === "offline" || unsavedMoves.get(n) !== move) return;
      // Waiting is enough when the server could not take the move just then, or one before it.
      if (error.code === "unavailable") return pause(1000);
      if (error.code === "rate_limited" || unsavedMoves.has(error.expected ?? 0)) return pause(500);
      dropFrom(n);
      sent = Math.min(sent, n - 1);
      listPending();
      // A move that arrived just after the round ended is not worth an error message.
      if (error.code !== "not_playing" && error.code !== "wrong_round") showError(error);
    },
  );
}

/** Stops sending moves until a new socket has rejoined the room. */
export function holdMoves() {
  clearTimeout(pauseTimer);
  pauseTimer = sent = 0;
  seated = false;
}

/**
 * Drops the moves that are on disk or can no longer be taken, and sends those that the server lacks.
 *
 * @param {wire.Room} room
 * @param {wire.Message | undefined} message the one that the room has just been brought up to, if any
 * @param {wire.Room | undefined} shown the room on the screen
 * @returns {wire.Room} the room to show now
 */
export function settleMoves(room, message, shown) {
  const own = room.boards[connection.player];
  seated ||= message?.type === "room";
  // A missing board does not mean that the round is over: a crash can take it back to its countdown.
  if (room.code !== unsavedRange.code || room.round !== unsavedRange.round || room.ended) forgetMoves();
  if (message?.type === "moved" && message.player === connection.player) {
    dropUpTo(Math.max(message.durable ?? 0, message.n - MOST_UNSAVED));
  }
  if (own && own.status !== "playing") dropFrom(own.n + 1);
  if (own && unsavedMoves.size > 0 && own.n + 1 < unsavedRange.first) {
    // The moves in between were another tab's, and these make no sense without them.
    forgetMoves();
    showError({ code: "out_of_order" });
  }
  if (!board || !own || own.n < board.n) sent = 0;
  board = room.phase === "playing" && own?.status === "playing" ? own : undefined;
  const next = own && shown?.code === room.code && shown.round === room.round ? keepLead(room, shown) : room;
  answered = board ? next.boards[connection.player].n : Infinity;
  listPending();
  sendMoves();
  return next;
}

/**
 * Leaves the player's board and lane as they are shown, while the moves that a
 * restarted server has lost are on their way to it again.
 *
 * @param {wire.Room} room one in whose round the player has a board
 * @param {wire.Room} shown in the same round
 * @returns {wire.Room}
 */
function keepLead(room, shown) {
  const me = connection.player;
  const [own, seen] = [room.boards[me], shown.boards[me]];
  const leads = seen?.n > own.n && unsavedMoves.has(seen.n);
  const ahead = leads ? { ...seen, frozenUntil: own.frozenUntil } : own;
  const i = room.racers.findIndex(({ player }) => player === me);
  const [racer, lane] = [room.racers[i], shown.racers[i]];
  // A lane hears of a move later than its board does, so it is held for longer.
  const held =
    racer?.status === "playing" &&
    lane?.status === ahead.status &&
    lane.progress <= ahead.progress &&
    (lane.progress > racer.progress || lane.status !== "playing");
  if (!leads && !held) return room;
  const racers = room.racers.map((other) => (held && other === racer ? lane : other));
  return { ...room, boards: { ...room.boards, [me]: ahead }, racers };
}

/** Drops all unsaved moves. Call it when the round is over, or another tab has taken over and will number moves of its own. */
export function forgetMoves() {
  dropFrom(0);
  board = undefined;
  answered = Infinity;
  listPending();
}
