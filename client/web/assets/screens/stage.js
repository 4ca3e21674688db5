import { fetchJSON } from "../address.js";
import { serverNow } from "../clock.js";
import { h, setText } from "../dom.js";
import { games } from "../games/games.js";
import { makeMove, pendingMoves } from "../moves.js";
import { ask, connection } from "../socket.js";
import { isRacing } from "../state.js";
import { t } from "../text.js";

/**
 * @param {wire.Room} room
 * @param {string} player
 * @returns {Picture}
 */
export function pictureOf(room, player) {
  const { view, frozenUntil } = room.boards[player];
  const mine = player === connection.player && isRacing(room);
  const pending = mine ? pendingMoves() : [];
  return { view, solution: room.ended?.solution, pending, mine, live: mine && serverNow() >= frozenUntil };
}

/**
 * @param {Picture} a
 * @param {Picture | undefined} b
 */
export function differs(a, b) {
  const same = b && a.view === b.view && a.solution === b.solution && a.review === b.review;
  return !same || a.mine !== b.mine || a.live !== b.live || (a.mine && a.pending !== b.pending);
}

/** What a board remembers lasts for its round, even if the screen is rebuilt in another language. */
let memory = { round: "", switches: /** @type {Set<string>} */ (new Set()) };

/**
 * One racer's board at full size, with its review once the round has ended.
 *
 * @param {() => wire.Room} room
 * @param {string} player
 * @param {HTMLElement} gauge where the game's figure goes
 * @returns {Part}
 */
export function stage(room, player, gauge) {
  const round = `${room().code} ${room().round}`;
  if (memory.round !== round) memory = { round, switches: new Set() };
  const board = games[room().game].board(room().boards[player].view, {
    move: (move) => makeMove(room(), move),
    hint: room().settings.hints ? async () => /** @type {wire.Hint} */ (await ask({ type: "hint" })) : undefined,
    switches: memory.switches,
  });
  const ice = h("p", { class: "ice", role: "timer" });
  gauge.replaceChildren(board.gauge);
  /** @type {Picture | undefined} */
  let drawn;
  /** @type {unknown} */
  let review;
  let reviewAsked = false;

  /** @param {wire.Ended} ended */
  async function fetchReview(ended) {
    reviewAsked = true;
    // The board is complete without it.
    review = await fetchJSON(`api/results/${ended.result}/review/${player}`).catch(() => undefined);
  }

  return {
    el: h("div", { class: "board" }, board.el, ice),
    tick() {
      const { ended, boards } = room();
      if (ended?.saved && ended.solution && !reviewAsked) fetchReview(ended);
      const picture = { ...pictureOf(room(), player), review: ended && review };
      if (differs(picture, drawn)) board.draw(picture);
      const grid = !drawn && picture.mine && board.el.querySelector("[tabindex]");
      if (grid instanceof HTMLElement) grid.focus({ preventScroll: true });
      drawn = picture;
      const { status, frozenUntil } = boards[player];
      const seconds = status === "playing" ? Math.ceil((frozenUntil - serverNow()) / 1000) : 0;
      setText(ice, seconds > 0 ? t("arena.frozen", { seconds }) : "");
    },
  };
}
