import "../../style/lanes.css";
import { each, h, part } from "../../draw/dom.js";
import { signal } from "../../draw/signal.js";
import { games } from "../../games/registry.js";
import { connection } from "../../socket.js";
import { isRacing } from "../../state.js";
import { outcomeText, percentText, textOf } from "../../text.js";
import { button } from "../../ui/controls.js";
import { nameOf, nameTag } from "../../ui/name.js";
import { rankOf } from "../result/wording.js";
import { followDirector } from "../story/director.js";

const t = textOf("round");

/** More columns would leave no room for names. */
const MOST_ACROSS = 6;

/** A bar glides over a step of more than this share. A smaller one is a few pixels, and not worth the frames. */
const LEAST_GLIDE = 0.025;
/** Among more racers than this, some bar would always be gliding, each on a layer of its own. Their bars go by whole percents. */
const MOST_GLIDING = 16;

/**
 * @typedef {object} LaneOptions
 * @property {string} [kind]
 * @property {boolean} [boardless]
 * @property {boolean} [brief] leaves room for the name on a big screen
 * @property {(player: string) => void} [enlarge]
 * @property {((player: string) => void) | false} [pin]
 * @property {boolean} [chosen] whether the viewer has pinned it
 */

/**
 * All that a lane shows. It is not given the room, so that it is skipped while its own racer does nothing.
 *
 * @typedef {object} Lane
 * @property {wire.Racer & { mates?: wire.Racer[], lead?: string }} racer a team has mates
 * @property {string} game
 * @property {wire.Board | false} board
 * @property {unknown} solution
 * @property {number | undefined} rank
 * @property {boolean} smooth whether its bar may glide
 * @property {boolean} away
 * @property {boolean} cutOff whether the round ended with time left on the clock
 */

/** @param {number} share */
const wholePercent = (share) => Math.floor(share * 100 + 1e-9);

/** A percentage, which is slow to format and changes less often than progress does. @type {Part<{ whole: number }>} */
const percent = part((props) => () => h("span", {}, percentText(props().whole / 100)));

/** @param {Lane & LaneOptions} lane @returns {Child} */
function stateText({ racer, away, cutOff, brief }) {
  if (racer.removed) return t("member.removed");
  const done = percent({ whole: wholePercent(racer.progress) });
  if (racer.status === "playing") {
    if (!away) return racer.lead ?? done;
    return brief ? t("member.away") : [`${t("member.away")} · `, done];
  }
  if (!brief || racer.status === "finished") return outcomeText(racer, cutOff);
  if (racer.status === "out") return t("status.out");
  return racer.status === "resigned" ? t("status.resigned") : done;
}

/** It alone reads the board, so a watched move draws nothing else of the lane. @type {Part<Pick<Lane, "game" | "solution"> & { board: wire.Board }>} */
const smallBoard = part((props) => () => {
  const { game, board, solution } = props();
  return games[game].play.get()?.thumbnail({ view: board.view, solution });
});

/** @type {Part<Lane & LaneOptions>} */
const lanePart = part((props) => {
  const { player } = props().racer;
  const [enlarge, pin] = [() => props().enlarge?.(player), () => (props().pin || undefined)?.(player)];
  /** The two figures before this one. A glide lasts for nearly two ticks, and the second must not cut it short. */
  let earlier = [props().racer.progress, props().racer.progress];
  return () => {
    const { racer, kind = "", game, board, solution, rank, away, smooth } = props();
    const [{ seat = 0, status, progress }, name] = [racer, nameOf(racer)];
    const glides = Math.abs(progress - earlier[0]) > LEAST_GLIDE;
    const gliding = smooth && { class: glides ? "scaled glides" : "scaled", "--progress": progress };
    earlier = [earlier[1], progress];
    const opener = props().enlarge && { type: "button", "aria-label": t("arena.enlarge", { name }), onclick: enlarge };
    return h(
      "li",
      {
        class: `lane ${kind}${player === connection.player ? " own" : ""}`,
        "--seat": seat,
        "data-seat": seat,
        "data-status": status,
        "data-away": away,
      },
      h(
        "div",
        { class: "who" },
        h("span", { class: "rank" }, rank ? String(rank) : ""),
        nameTag(racer),
        h("span", { class: "state" }, stateText(props())),
        props().pin &&
          button(t("arena.pin", { name }), pin, { icon: "expand", kind: "bare quiet pin", pressed: props().chosen }),
      ),
      h("progress", {
        ...gliding,
        max: 1,
        value: smooth ? progress : wholePercent(progress) / 100,
        "aria-label": name,
      }),
      racer.mates && h("p", { class: "mates" }, racer.mates.map(nameTag)),
      board && h(opener ? "button" : "div", { class: "peek", ...opener }, smallBoard({ game, board, solution })),
    );
  };
});

/**
 * One racer's name and progress, with their board in small where it may be seen. Its key must be the player.
 *
 * @param {wire.Room} room
 * @param {Lane["racer"]} racer
 * @param {LaneOptions} options
 */
export function lane({ game, racers, boards, members, ended, cutShort }, racer, options) {
  const { player } = racer;
  // A duel's round ends when the rival stops.
  const endedByRival = () => racers.some(({ status, timeMs }) => status !== "timeout" && timeMs === racer.timeMs);
  return lanePart({
    racer,
    game,
    board: !options.boardless && boards[player],
    solution: ended?.solution,
    smooth: racers.length <= MOST_GLIDING,
    rank: ended && rankOf(ended.standings, player),
    away: members.some((member) => member.away && member.player === player),
    cutOff: racer.status === "timeout" && (cutShort || endedByRival()),
    ...options,
  });
}

/**
 * The racers in the order of the standings, once there are any.
 *
 * @param {wire.Room} room
 * @param {wire.Racer[]} meanwhile
 */
export function inFinalOrder({ ended, racers }, meanwhile) {
  return ended ? ended.standings.flatMap(({ player }) => racers.filter((racer) => racer.player === player)) : meanwhile;
}

/**
 * Every racer's lane: rivals' progress in a race, the gallery for a spectator, and the
 * standings at the end. `enlarged` is whose board is already shown at full size.
 *
 * @type {Part<{ room: wire.Room, enlarged: string, enlarge(player: string): void }>}
 */
export const lanes = part((props) => {
  /** A caster's two boards, which stand side by side above the rest. */
  const pinned = signal(/** @type {string[]} */ ([]));

  /** Until they choose, the director does. */
  const directed = followDirector(() => props().room);

  /** @param {string} player */
  function pin(player) {
    const others = pinned.get().filter((other) => other !== player);
    pinned.set(pinned.get().includes(player) ? others : [...others.slice(-1), player]);
  }

  return () => {
    const { room, enlarged, enlarge } = props();
    const { racers } = room;
    const pins = !enlarged && racers.length > 2 && Object.keys(room.boards).length > 2;
    const staged = pinned.get().length > 0 || !pins || room.phase !== "playing" ? pinned.get() : directed();
    const isPinned = (/** @type {wire.Racer} */ { player }) => pins && staged.includes(player);
    const [many, square] = [racers.length > 3, Math.min(Math.ceil(Math.sqrt(racers.length)), MOST_ACROSS)];
    const across = square + (racers.some(isPinned) ? square % 2 : 0);
    // Boards hold still under a spectator's pointer; a racer wants the leaders first.
    const live = isRacing(room) && many ? [...racers].sort((a, b) => b.progress - a.progress) : racers;
    return h(
      "ol",
      {
        class: many ? "lanes many" : "lanes",
        "aria-label": t("arena.standings"),
        tabindex: many && 0, // it may scroll
        // The gallery's columns on a wide screen and a narrow one, and its rows.
        "--across": across,
        "--half": Math.floor(across / 2),
        "--narrow": many || (room.phase === "replay" && racers.length > 1) ? 2 : 1,
        "--down": Math.ceil(racers.length / across),
      },
      each(inFinalOrder(room, live), "player", (racer) =>
        lane(room, racer, {
          kind: isPinned(racer) ? "pinned" : "",
          boardless: racer.player === enlarged,
          enlarge,
          pin: pins && pin,
          chosen: pinned.get().includes(racer.player),
        }),
      ),
    );
  };
});
