// The player's moves from the click until the server has answered. They are sent
// without waiting, kept across a reload, and sent again after a lost connection;
// their numbers keep the server from applying one twice.

import { changed } from "./changes.js";
import { saved } from "./saved.js";
import { connection, send } from "./socket.js";
import { complain } from "./ui/toast.js";

const savedMoves = saved("moves", { code: "", moves: /** @type {wire.Move[]} */ ([]) }, "sessionStorage");

let pending = savedMoves.get();
let resendTimer = 0;

export const pendingMoves = () => pending.moves;

/** @param {typeof pending} next */
function keep(next) {
  if (next.moves.length + pending.moves.length > 0) savedMoves.set(next);
  pending = next;
  changed();
}

/**
 * @param {wire.Room} room
 * @param {wire.EngineMove} move
 */
export function makeMove(room, move) {
  const n = (pending.moves.at(-1)?.n ?? room.boards[connection.player].n) + 1;
  const numbered = { ...move, round: room.round, n };
  keep({ code: room.code, moves: [...pending.moves, numbered] });
  if (connection.state === "online") transmit(numbered);
}

/** @param {wire.Move} move */
function transmit(move) {
  send({ type: "move", ...move }).catch((/** @type {wire.Error} */ error) => {
    if (error.code === "offline" || !pending.moves.includes(move)) return;
    // Waiting is enough when the move was too quick, or came behind one that was.
    if (error.code === "rate_limited" || (error.code === "out_of_order" && error.expected === pending.moves[0].n)) {
      resendTimer ||= setTimeout(resendMoves, 500);
      return;
    }
    keep({ ...pending, moves: pending.moves.filter(({ n }) => n < move.n) });
    // A click that crossed the end of the round is nobody's fault.
    if (error.code !== "not_playing" && error.code !== "wrong_round") complain(error);
  });
}

export function resendMoves() {
  clearTimeout(resendTimer);
  resendTimer = 0;
  if (connection.state === "online") pending.moves.forEach(transmit);
}

/**
 * Drops the moves that the server has taken, or can no longer take.
 *
 * @param {wire.Room} room
 */
export function settleMoves(room) {
  const board = room.code === pending.code ? room.boards[connection.player] : undefined;
  const moves = pending.moves.filter(
    (move) => board?.status === "playing" && move.round === room.round && move.n > board.n,
  );
  if (moves.length < pending.moves.length) keep({ ...pending, moves });
}

/** For when another tab has taken over, and will number moves of its own. */
export function forgetMoves() {
  keep({ code: "", moves: [] });
}
