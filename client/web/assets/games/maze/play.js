import { h, part } from "../../draw/dom.js";
import { textOf } from "../../text.js";
import { icon } from "../../ui/icon.js";
import { tiles } from "./tiles.js";

export { mazeBoard as board, missText as explainMine } from "./board.js";
export { loadRegion as prepare } from "./pictures.js";

const t = textOf("maze");

/** @param {Picture<wire.MazeView>} picture */
export const gauge = ({ view }) =>
  h(
    "span",
    { class: "gauge", title: t("maze.steps") },
    icon("steps"),
    h("span", { "data-gauge": "steps" }, `${view.walked.length - 1}/${view.length - 1}`),
  );

/** @type {Play<unknown, wire.MazeView, wire.MazeSolution>["thumbnail"]} */
export const thumbnail = part(
  (props) => () => tiles({ ...props(), pending: [], live: false }, { class: "tiles thumbnail" }),
);
