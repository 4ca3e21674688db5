import { h, part } from "../../draw/dom.js";
import { lazy } from "../../lazy.js";
import { t, tOr } from "../../text.js";
import { choice, toggle } from "../../ui/controls.js";

/** The largest size of each region. */
const REGIONS = /** @type {Record<string, number>} */ ({ world: 7, europe: 6, africa: 7, asia: 6 });

/** @param {string} region */
const sizesOf = (region) => [4, 5, 6, 7].filter((size) => size <= REGIONS[region]);

/** @param {string} region */
const regionName = (region) => tOr(`maze.region.${region}`, region);

/** @type {Game<wire.MazeOptions, wire.MazeView, wire.MazeChange>} */
export const maze = {
  name: "maze",
  hasHints: false,
  defaults: { region: "world", size: 5 },
  categories: Object.keys(REGIONS).flatMap((region) => sizesOf(region).map((size) => `${region}-${size}`)),
  forRace: (options) => options,
  play: lazy(() => import("./play.js")),

  fields: part((props) => () => {
    const { options, change, challenge } = props();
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
  }),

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
};
