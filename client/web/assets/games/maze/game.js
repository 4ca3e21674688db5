import { h, part } from "../../draw/dom.js";
import { lazy } from "../../lazy.js";
import { t, tOr } from "../../text.js";
import { button, choice, toggle } from "../../ui/controls.js";

/** The largest size of each region. @type {Record<string, number>} */
export const REGIONS = { world: 7, europe: 6, africa: 7, asia: 6, americas: 5 };

const chooser = lazy(() => import("./choose-countries.js"));

/** Chosen countries may fill any size. @param {string} region */
const sizesOf = (region) => [4, 5, 6, 7].filter((size) => size <= (REGIONS[region] ?? size));

/** @param {string} region */
export const regionName = (region) => tOr(`maze.region.${region}`, region);

/**
 * @param {string} region
 * @param {number} size
 * @param {(size: number) => void} change
 */
export const sizeChoice = (region, size, change) =>
  choice(
    t("maze.size"),
    sizesOf(region).map((n) => [n, `${n}×${n}`]),
    size,
    change,
  );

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
    const { region = "world", size = 5, showNames = false, showMap = false, countries } = options;
    async function choose() {
      const chosen = await (await chooser.load()).chooseCountries(options);
      if (chosen) change({ ...options, ...chosen });
    }
    const puzzle = [
      choice(
        t("maze.region"),
        Object.keys(REGIONS).map((name) => [name, regionName(name)]),
        region,
        (region) => change({ ...options, region, size: Math.min(size, REGIONS[region]), countries: undefined }),
      ),
      // The dialog has the size of a chosen maze, since it must be checked with the countries.
      countries
        ? h("p", { class: "chosen-countries" }, maze.describe({ region, size, countries }))
        : sizeChoice(region, size, (size) => change({ ...options, size })),
    ];
    return h(
      "div",
      { class: "fields" },
      !challenge && puzzle,
      h(
        "div",
        { class: "toggles" },
        toggle(t("maze.showNames"), showNames, (showNames) => change({ ...options, showNames })),
        toggle(t("maze.showMap"), showMap, (showMap) => change({ ...options, showMap })),
      ),
      !challenge && button(t("maze.choose"), choose, { kind: "link" }),
    );
  }),

  describe({ region = "", size = 0, showNames, showMap, countries }) {
    const count = countries ? ` (${countries.split(" ").length})` : "";
    const parts = [
      `${regionName(region)}${count} ${size}×${size}`,
      showNames && t("maze.withNames"),
      showMap && t("maze.withMap"),
    ];
    return parts.filter(Boolean).join(" · ");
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
