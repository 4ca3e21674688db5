// One racer's board at full size, with its review once the round has ended.

import { route } from "../../address.js";
import { savedValue } from "../../browser-storage.js";
import { hasPassed } from "../../clock.js";
import { h, part } from "../../draw/dom.js";
import { flush } from "../../draw/signal.js";
import { games } from "../../games/registry.js";
import { makeMove, pendingMoves } from "../../moves.js";
import { resource } from "../../resource.js";
import { ask, connection } from "../../socket.js";
import { isRacing } from "../../state.js";
import { textOf } from "../../text.js";
import { button } from "../../ui/controls.js";
import { confirmed } from "../../ui/dialog.js";
import { seatLetter } from "../../ui/name.js";

const t = textOf("round");

/** @type {wire.EngineMove[]} */
const NONE = [];

const savedHintWarning = savedValue("hintWarned", false);

/** A game's way of showing boards, or nothing while it is being fetched. @param {wire.Room} room */
export const playOf = (room) => games[room.game].play.get();

/**
 * @param {wire.Room} room
 * @param {string} player
 * @returns {Picture}
 */
export function pictureOf(room, player) {
  const { view, status, frozenUntil } = room.boards[player];
  const mine = player === connection.player && isRacing(room);
  const frozen = status === "playing" && !hasPassed(frozenUntil);
  return {
    view,
    round: room.round,
    solution: room.ended?.solution,
    pending: mine ? pendingMoves() : NONE,
    mine,
    live: mine && !frozen,
    frozenUntil: frozen ? frozenUntil : 0,
  };
}

/** The racers whose boards can be seen. @param {wire.Room} room @returns {Runner[]} */
export const runnersOf = ({ racers, boards }) =>
  racers
    .filter(({ player }) => boards[player])
    .map(({ player, seat = 0, team }) => ({
      player,
      seat,
      mark: team ? String(team) : seatLetter(seat),
      view: boards[player].view,
    }));

/**
 * The review of a racer's run, once there can be one.
 *
 * @param {() => wire.Room} room
 * @param {() => string} player "" for nobody
 * @returns {Resource<unknown>}
 */
export const reviewOf = (room, player) =>
  resource(() => {
    const { ended } = room();
    return ended?.saved && ended.solution && player() ? `api/results/${ended.result}/review/${player()}` : "";
  });

/** Asks for a hint, with a warning that it marks the run as assisted. There is no warning before a solo
 * board's first click, when hints are free, or once the run is marked. @param {wire.Room} room */
async function askHint(room) {
  const costs = room.startsAt > 0 && !room.racers.find(({ player }) => player === connection.player)?.assisted;
  if (costs && !savedHintWarning.get()) {
    if (!(await confirmed(t("hint.warning"), t("hint.accept")))) return undefined;
    savedHintWarning.set(true);
  }
  return /** @type {wire.Hint} */ (await ask({ type: "hint" }));
}

/** @type {Part<{ room: wire.Room, player: string, review: Resource<unknown>, lit?: Picture["lit"], overview?: Child }>} */
export const racerBoard = part((props) => {
  /** @type {Controls} */
  const plain = {
    move(move) {
      makeMove(props().room, move);
      flush();
    },
  };
  const withHints = { ...plain, hint: () => askHint(props().room) };
  return () => {
    const { room, player, review, lit, overview } = props();
    const value = room.ended && review.path.endsWith(player) ? review.value : undefined;
    return playOf(room)?.board({
      ...pictureOf(room, player),
      review: value,
      lit,
      overview,
      controls: room.settings.hints ? withHints : plain,
    });
  };
});

/**
 * A review's figures, or why there are none.
 *
 * @param {wire.Room} room
 * @param {Resource<unknown>} review
 * @param {string} player whose it is
 * @param {boolean} [open] shows all of it at once
 */
export function reviewSummary(room, review, player, open) {
  // A replay that was opened from a file has no stored result, so its moments are on the current page.
  const page = room.ended?.result ? `results/${room.ended.result}` : `${route().page}/${route().id}`;
  /** @type {ReviewPlace} */
  const place = { open, pathTo: ({ at, cell }) => `${page}?player=${player}&at=${at}&cell=${cell}` };
  if (!review.error) return Boolean(review.value) && playOf(room)?.figures?.(review.value, place);
  const gone = review.error.code === "expired";
  return h(
    "p",
    { class: "review aside", role: "status" },
    gone ? t("error.expired") : [t("review.failed"), " ", button(t("review.retry"), review.retry, { kind: "link" })],
  );
}
