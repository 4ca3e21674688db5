import { h } from "../../dom.js";
import { t, tOr } from "../../text.js";
import { choice, toggle } from "../../ui/controls.js";
import { mazeBoard, missText } from "./board.js";
import { loadRegion } from "./pictures.js";
import { tileGrid } from "./tiles.js";

/** The largest size of each region. */
const REGIONS = /** @type {Record<string, number>} */ ({ world: 7, europe: 6, africa: 7, asia: 6 });

/** @param {string} region */
const sizesOf = (region) => [4, 5, 6, 7].filter((size) => size <= REGIONS[region]);

/** @param {string} region */
const regionName = (region) => tOr(`maze.region.${region}`, region);

/** @type {Game<wire.MazeOptions, wire.MazeView, wire.MazeChange, wire.MazeSolution, wire.MazeReview>} */
export const maze = {
  name: "maze",
  hasHints: false,
  defaults: { region: "world", size: 5 },
  typed: [],
  categories: Object.keys(REGIONS).flatMap((region) => sizesOf(region).map((size) => `${region}-${size}`)),
  forRace: (options) => options,
  prepare: loadRegion,
  board: mazeBoard,
  explainMine: missText,

  fields(options, change, challenge) {
    const { region = "world", size = 5, showNames = false } = options;
    const puzzle = [
      choice(
        t("maze.region"),
        Object.keys(REGIONS).map((name) => [name, regionName(name)]),
        region,
        (region) => change({ ...options, region, size: Math.min(size, REGIONS[region]) }),
      ),
      choice(
        t("maze.size"),
        sizesOf(region).map((n) => [n, `${n}×${n}`]),
        size,
        (size) => change({ ...options, size }),
      ),
    ];
    const names = toggle(t("maze.showNames"), showNames, (showNames) => change({ ...options, showNames }));
    return h("div", { class: "fields" }, !challenge && puzzle, names);
  },

  describe({ region = "", size = 0, showNames }) {
    return `${regionName(region)} ${size}×${size}${showNames ? ` · ${t("maze.withNames")}` : ""}`;
  },

  describeCategory(category) {
    const [region, size] = category.split("-");
    return maze.describe({ region, size: Number(size) });
  },

  apply: (view, change) => ({
    ...view,
    walked: [...view.walked, ...change.walked],
    places: { ...view.places, ...change.places },
    misses: [...view.misses, ...(change.misses ?? [])],
  }),

  thumbnail(view) {
    const grid = tileGrid(view, false);
    grid.el.classList.add("thumbnail");
    return grid;
  },
};
