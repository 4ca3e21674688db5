import { each, h, part } from "../../draw/dom.js";
import { textOf } from "../../text.js";
import { icon } from "../../ui/icon.js";
import { loadRegion } from "./flags.js";
import { loadWorld } from "./map/world.js";
import { tiles } from "./tiles.js";

export { mazeBoard as board, missText as explainMine } from "./board.js";
export { overview } from "./route.js";

const t = textOf("maze");

/** @param {wire.MazeOptions} [options] */
export async function prepare(options = {}) {
  await Promise.all([loadRegion(options), options.showMap && loadWorld()]);
}

/** @param {Picture<wire.MazeView>} picture */
export const gauge = ({ view }) =>
  h(
    "span",
    { class: "gauge", title: t("maze.steps") },
    icon("steps"),
    h("span", { "data-gauge": "steps" }, `${view.walked.length - 1}/${view.length - 1}`),
  );

/** @param {wire.MazeView} view @param {number} progress */
export const lead = ({ length, walked }, progress) =>
  Math.max(Math.round(progress * (length - 1)) + 1 - walked.length, 0);

/** @type {Play<unknown, wire.MazeView, wire.MazeSolution>["thumbnail"]} */
export const thumbnail = part(
  (props) => () => tiles({ ...props(), pending: [], live: false }, { class: "tiles thumbnail" }),
);

/**
 * The maze of whoever has come furthest, with a marker on the cell where each racer stands.
 *
 * @param {{ runners: Runner<wire.MazeView>[], solution?: wire.MazeSolution }} props
 */
export function crowd({ runners, solution }) {
  const { view } = runners.reduce((a, b) => (b.view.walked.length > a.view.walked.length ? b : a));
  const markers = view.flags.map((_, cell) => {
    const here = runners.filter((runner) => runner.view.walked.at(-1) === cell);
    return h(
      "div",
      { class: here.length > 6 && "packed" },
      each(here, "player", ({ seat, mark }) => h("span", { class: "name-tag", "--seat": seat }, h("b", {}, mark))),
    );
  });
  return h(
    "div",
    { class: "maze-crowd", "--size": view.width, "aria-hidden": "true", dir: "ltr" },
    tiles({ view: { ...view, misses: [] }, solution, pending: [], live: false }, { class: "tiles thumbnail" }),
    h("div", { class: "markers" }, markers),
  );
}
