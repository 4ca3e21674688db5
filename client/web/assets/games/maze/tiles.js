import { h, setText } from "../../dom.js";
import { countryName, t } from "../../text.js";
import { flagURL } from "./pictures.js";

/** @typedef {Picture<wire.MazeView, wire.MazeSolution>} MazePicture */

/**
 * The cells that the player has walked, and then those that they are waiting to hear about.
 *
 * @param {MazePicture} picture
 */
export const trailOf = ({ view, pending }) => [...view.walked, ...pending.map(({ cell }) => cell)];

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
    ["ArrowUp", here - width, here >= width],
    ["ArrowLeft", here - 1, here % width > 0],
    ["ArrowRight", here + 1, here % width < width - 1],
    ["ArrowDown", here + width, here < width * (height - 1)],
  ];
  const missed = (/** @type {number} */ cell) => misses.some((miss) => miss.from === here && miss.cell === cell);
  const open = ways.filter(([, cell, exists]) => exists && !trail.includes(cell) && !missed(cell));
  return new Map(picture.live ? open.map(([key, cell]) => [key, cell]) : []);
}

/**
 * The flags of a maze, with the trail drawn between them.
 *
 * @param {wire.MazeView} view
 * @param {boolean} full with names and grid semantics, as a thumbnail is not
 */
export function tileGrid({ width, height, flags }, full) {
  const names = flags.map(() => h("span", { class: "place", dir: "auto" }));
  const tiles = flags.map((id, cell) =>
    h(
      "div",
      full ? { class: "tile", role: "gridcell", id: `cell-${cell}`, "data-cell": cell } : { class: "tile" },
      h("img", { src: flagURL(id), alt: "", draggable: "false", width: 64, height: 48 }),
      full && names[cell],
    ),
  );
  tiles[tiles.length - 1].classList.add("goal");
  const rows = Array.from({ length: height }, (_, y) =>
    h("div", { role: full && "row" }, tiles.slice(y * width, (y + 1) * width)),
  );
  const semantics = full
    ? { role: "grid", tabindex: 0, "aria-label": t("maze.board"), "aria-describedby": "board-help" }
    : {};
  const sides = { 1: "left", [-1]: "right", [width]: "up", [-width]: "down" };

  return {
    el: h("div", { class: "tiles", dir: "ltr", "--size": width, ...semantics }, rows),
    tiles,
    /** @param {MazePicture} picture */
    draw(picture) {
      const { view, solution } = picture;
      const path = solution?.path ?? trailOf(picture);
      const here = view.walked[view.walked.length - 1];
      const ways = [...waysOn(picture).values()];
      tiles.forEach((tile, cell) => {
        const step = path.indexOf(cell);
        const walked = view.walked.includes(cell);
        // A mine from one side can be the way on from another.
        const mine = !walked && !ways.includes(cell) && view.misses.some((miss) => miss.cell === cell);
        tile.classList.toggle("walked", walked);
        tile.classList.toggle("ahead", step >= 0 && !walked);
        tile.classList.toggle("aside", Boolean(solution) && step < 0);
        tile.classList.toggle("here", cell === here);
        tile.classList.toggle("way", ways.includes(cell));
        tile.classList.toggle("mine", mine);
        tile.dataset.from = step > 0 ? sides[cell - path[step - 1]] : "";
        if (!full) return;
        const code = solution?.grid[cell] ?? view.places[cell];
        const name = code ? countryName(code) : "";
        setText(names[cell], name);
        tile.style.setProperty("--letters", String(Math.max(1, ...name.split(/[ -]/).map((word) => word.length))));
        tile.setAttribute("aria-label", name || t("maze.unnamed"));
      });
    },
  };
}
