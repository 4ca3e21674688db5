import { COMMON_BOARD } from "../../constants.js";
import { each, every, h, onResize, part } from "../../draw/dom.js";
import { effect, signal } from "../../draw/signal.js";
import { textOf } from "../../text.js";
import { playOf, runnersOf } from "../round/board.js";
import { inFinalOrder, lane } from "../round/lanes.js";
import { followDirector } from "../story/director.js";
import { withLeads } from "./common-board.js";
import { commonPicture } from "./common-picture.js";

const t = textOf("round");

/** Boards change places no more often than this, or nobody could follow one. */
const RESORT_MS = 2500;

/**
 * The grid in which boards come out largest. A leader's covers two by two cells.
 *
 * @param {number} boards
 * @param {number} leaders
 * @param {number} shape the width of the space over its height, in boards
 */
function bestGrid(boards, leaders, shape) {
  let best = { columns: 1, rows: 1, size: 0 };
  for (let columns = Math.max(2 * leaders, 1); columns <= boards + 3 * leaders; columns++) {
    const rows = Math.max(Math.ceil((boards + 3 * leaders) / columns), leaders > 0 ? 2 : 1);
    const size = Math.min(shape / columns, 1 / rows);
    if (size > best.size) best = { columns, rows, size };
  }
  return best;
}

/** With more racers than this, only the leaders' boards are shown, beside a list of the rest. */
const MOST_BOARDS = 12;
/** A column holds this many lanes. */
const LANES_DOWN = 22;
/** With the game's overview above it, it holds this many. */
const LANES_UNDER_MAP = 12;
/** With more racers than this, their lanes need the room that the overview would take. */
const MOST_MAPPED = 36;

/**
 * Lanes without boards, in as many columns as they need.
 *
 * @param {wire.Room} room
 * @param {wire.Racer[]} racers
 * @param {number} [down] the most in a column
 */
function track(room, racers, down = LANES_DOWN) {
  const columns = Math.ceil(racers.length / down);
  const rows = Math.ceil(racers.length / columns);
  return h(
    "ol",
    { class: "track", "aria-label": t("arena.standings"), "--columns": columns, "--rows": rows },
    each(racers, "player", (racer) => lane(room, racer, { boardless: true, brief: true })),
  );
}

/** Among racers who are level, finishers go by their time, and those who race on come before those who have stopped. @param {wire.Racer} racer */
const lateness = ({ status, timeMs = 0 }) => (status === "finished" ? timeMs : status === "playing" ? 0 : 1);

/** @param {wire.Room} room */
const byProgress = ({ racers }) =>
  [...racers].sort((a, b) => b.progress - a.progress || lateness(a) - lateness(b) || 0).map(({ player }) => player);

/** Boards scaled to fill their space, the leaders first and largest. @type {Part<{ room: wire.Room, racers: wire.Racer[], even: boolean }>} */
const boards = part((props) => {
  /** @type {HTMLElement} */
  let el;
  const space = signal({ width: 16, height: 9 });
  effect(() => onResize(el, () => space.set({ width: el.clientWidth, height: el.clientHeight })));

  return () => {
    const [{ room, racers, even }, { width, height }] = [props(), space.get()];
    const count = racers.length;
    const leaders = even || count < 3 ? 0 : count < 6 ? 1 : 2;
    const view = Object.values(room.boards)[0]?.view;
    const ratio = (view ? playOf(room)?.ratio?.(view) : 0) || 1.3;
    const { columns, rows } = bestGrid(count, leaders, width / height / (ratio * 0.85));
    return h(
      "ol",
      {
        class: "wall",
        "aria-label": t("arena.standings"),
        "--mates": racers[0]?.team ? 1 : 0,
        "--columns": columns,
        "--rows": rows,
        "--cell-width": `${width / columns}px`,
        "--cell-height": `${height / rows}px`,
        ref: (made) => (el = made),
      },
      each(racers, "player", (racer, place) =>
        lane(room, racer, { kind: place < leaders ? "leader" : "", brief: true }),
      ),
    );
  };
});

/** Every racer, on the big screen: lanes alone while boards are hidden, and in a crowd for all but the leaders. @type {Part<{ room: wire.Room }>} */
export const racerGrid = part((props) => {
  const order = signal(byProgress(props().room));
  every(RESORT_MS, () => order.set(byProgress(props().room)));
  const directed = followDirector(() => props().room);

  return () => {
    const room = withLeads(props().room);
    const staged = Object.keys(room.boards).length > 1 ? directed() : [];
    const places = new Map([...new Set([...staged, ...order.get()])].map((player, place) => [player, place]));
    const live = [...room.racers].sort((a, b) => (places.get(a.player) ?? -1) - (places.get(b.player) ?? -1));
    const racers = inFinalOrder(room, live);
    if (room.boards[COMMON_BOARD]) {
      const ratio = playOf(room)?.ratio?.(room.boards[COMMON_BOARD].view) ?? 1.3;
      return h(
        "div",
        { class: "race split", "--columns": Math.ceil(racers.length / LANES_DOWN) },
        h("div", { class: "common-place", "--ratio": ratio }, commonPicture(room)),
        track(room, racers),
      );
    }
    const seen = racers.filter(({ player }) => room.boards[player]).length;
    if (seen === 0) return h("div", { class: "race" }, track(room, racers));
    // Reading every board has all this drawn again for each move, so it is left to the games that show them together.
    const crowd = () => ({ runners: runnersOf(room), solution: room.ended?.solution });
    const together = seen > 2 && playOf(room)?.crowd;
    const overview = racers.length <= MOST_MAPPED && playOf(room)?.overview?.(crowd());
    const [mapped, down] = overview ? [" mapped", LANES_UNDER_MAP] : ["", LANES_DOWN];
    if (!together && racers.length <= MOST_BOARDS)
      return h("div", { class: `race${mapped}` }, boards({ room, racers, even: false }), overview);
    return h(
      "div",
      { class: `race split${mapped}`, "--columns": Math.ceil(racers.length / down) },
      together ? together(crowd()) : boards({ room, racers: racers.slice(0, 2), even: true }),
      overview,
      track(room, together ? racers : racers.slice(2), down),
    );
  };
});
