import { each, every, h, onResize, part } from "../draw/dom.js";
import { effect, signal } from "../draw/signal.js";
import { textOf } from "../text.js";
import { inFinalOrder, lane } from "./lanes.js";
import { playOf } from "./stage.js";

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

/** @param {wire.Room} room */
const byProgress = ({ racers }) =>
  [...racers]
    .sort((a, b) => b.progress - a.progress || (a.timeMs ?? Infinity) - (b.timeMs ?? Infinity) || 0)
    .map(({ player }) => player);

/** Every racer's lane, scaled to fill the space, the leaders first and largest. @type {Part<{ room: wire.Room }>} */
export const wall = part((props) => {
  /** @type {HTMLElement} */
  let el;
  const [space, order] = [signal({ width: 16, height: 9 }), signal(byProgress(props().room))];
  effect(() => onResize(el, () => space.set({ width: el.clientWidth, height: el.clientHeight })));
  every(RESORT_MS, () => order.set(byProgress(props().room)));

  return () => {
    const [{ room }, { width, height }] = [props(), space.get()];
    const count = room.racers.length;
    const leaders = count < 3 ? 0 : count < 6 ? 1 : count < 13 ? 2 : 3;
    const view = Object.values(room.boards)[0]?.view;
    const ratio = (view ? playOf(room)?.ratio?.(view) : 0) || 1.3;
    const { columns, rows } = bestGrid(count, leaders, width / height / (ratio * 0.85));
    const live = [...room.racers].sort((a, b) => order.get().indexOf(a.player) - order.get().indexOf(b.player));
    return h(
      "ol",
      {
        class: "wall",
        "aria-label": t("arena.standings"),
        "--columns": columns,
        "--rows": rows,
        "--cell-width": `${width / columns}px`,
        "--cell-height": `${height / rows}px`,
        ref: (made) => (el = made),
      },
      each(
        inFinalOrder(room, live),
        ({ player }) => player,
        (racer, place) => lane(room, racer, { kind: place < leaders ? "leader" : "" }),
      ),
    );
  };
});
