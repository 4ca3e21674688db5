import { lazy } from "../../lazy.js";
import { listText, t } from "../../text.js";
import { CATEGORIES, DEFAULT_SIZE, MIN_SIZE } from "./constants.js";
import { countryName } from "./country-name.js";
import { practice } from "./practice.js";
import { regionName } from "./regions.js";

/** By the maze's size. @type {Record<string, Medals>} */
const MEDALS = { 4: [30, 15, 8], 5: [45, 25, 12], 6: [60, 35, 18], 7: [90, 50, 25] };

/** @type {Game<wire.MazeOptions, wire.MazeView, wire.MazeChange>} */
export const maze = {
  name: "maze",
  hasHints: false,
  defaults: { region: "world", size: DEFAULT_SIZE },
  partyOptions: { region: "europe", size: 4, showNames: true },
  categories: CATEGORIES,
  movesFormChain: true,
  practice,
  pages: {
    atlas: {
      module: lazy(() => import("./atlas/screen.js")),
      tab: "learn",
      title: "atlas.title",
      personal: true,
      keepsState: true,
    },
  },
  learnCard: lazy(() => import("./learn-card.js")),
  medals: (category) => MEDALS[category.split("-")[1]],
  gentler: ({ size = DEFAULT_SIZE, ...options }) => ({
    ...options,
    size: options.countries ? size : Math.max(size - 1, MIN_SIZE),
    showNames: true,
  }),
  playerCard: lazy(() => import("./borders-card.js")),
  classReport: lazy(() => import("./class-report.js")),
  reasonValues: {
    too_few_countries: (codes) => ({ countries: listText(codes.split(" ").filter(Boolean).map(countryName)) }),
  },
  forRace: (options) => options,
  play: lazy(() => import("./play.js")),
  fields: lazy(() => import("./fields.js")),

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
