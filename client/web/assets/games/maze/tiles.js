import { h } from "../../draw/dom.js";
import { textOf } from "../../text.js";
import { countryName } from "./country-name.js";
import { flagURL } from "./flags.js";

const t = textOf("maze");

/** @typedef {Pick<Picture<wire.MazeView, wire.MazeSolution>, "view" | "solution" | "pending" | "live">} MazePicture */

/**
 * The cells that the player has walked, and then those that they are waiting to hear about.
 *
 * @param {MazePicture} picture
 */
const trailOf = ({ view, pending }) => [...view.walked, ...pending.map(({ cell }) => cell)];

/**
 * The neighbours that are still worth choosing, by the arrow that points at each.
 *
 * @param {MazePicture} picture
 * @returns {Map<string, number>}
 */
export function waysOn(picture) {
  const { width, height, misses } = picture.view;
  const trail = trailOf(picture);
  const here = trail[trail.length - 1];
  /** @type {[key: string, cell: number, exists: boolean][]} */
  const ways = [
    ["arrowup", here - width, here >= width],
    ["arrowleft", here - 1, here % width > 0],
    ["arrowright", here + 1, here % width < width - 1],
    ["arrowdown", here + width, here < width * (height - 1)],
  ];
  const missed = (/** @type {number} */ cell) => misses.some((miss) => miss.from === here && miss.cell === cell);
  const open = ways.filter(([, cell, exists]) => exists && !trail.includes(cell) && !missed(cell));
  return new Map(picture.live ? open.map(([key, cell]) => [key, cell]) : []);
}

/** A cell's country in the player's language, or "" while it is not known. @param {MazePicture} picture @param {number} cell */
export function nameAt({ view, solution }, cell) {
  const code = solution?.grid[cell] ?? view.places[cell];
  return code ? countryName(code) : "";
}

/**
 * The flags of a maze, with the trail drawn between them.
 *
 * @param {MazePicture} picture
 * @param {Attributes} attributes of the grid
 * @param {{ chosen: number, label(name: string): Child }} [full] gives names and grid semantics, which a thumbnail lacks
 */
export function tiles(picture, attributes, full) {
  const { view, solution } = picture;
  const { width, height, flags } = view;
  const path = solution?.path ?? trailOf(picture);
  const ways = [...waysOn(picture).values()];
  const sides = { 1: "left", [-1]: "right", [width]: "up", [-width]: "down" };

  /** @param {number} cell */
  function tile(cell) {
    const [step, walked, name] = [path.indexOf(cell), view.walked.includes(cell), nameAt(picture, cell)];
    const classes = Object.entries({
      tile: true,
      goal: cell === flags.length - 1,
      walked,
      ahead: step >= 0 && !walked,
      aside: solution && step < 0,
      here: cell === view.walked.at(-1),
      way: ways.includes(cell),
      chosen: cell === full?.chosen,
      // A mine from one side can be the way on from another.
      mine: !walked && !ways.includes(cell) && view.misses.some((miss) => miss.cell === cell),
    });
    return h(
      "div",
      {
        class: classes.flatMap(([name, on]) => (on ? name : [])).join(" "),
        "data-from": step > 0 && sides[cell - path[step - 1]],
        ...(full && {
          role: "gridcell",
          id: `cell-${cell}`,
          "data-cell": cell,
          "aria-label": name || t("maze.unnamed"),
        }),
      },
      h("img", { src: flagURL(flags[cell]), alt: "", draggable: "false", width: 64, height: 48 }),
      full?.label(name),
      full && cell === view.walked.at(-1) && h("span", { class: "walker" }),
    );
  }

  const row = (/** @type {number} */ y) => Array.from({ length: width }, (_, x) => tile(y * width + x));
  const rows = Array.from({ length: height }, (_, y) => h("div", { role: full && "row" }, row(y)));
  return h("div", { class: "tiles", dir: "ltr", "--size": width, ...attributes }, rows);
}
