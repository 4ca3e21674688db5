import { h, part } from "../../draw/dom.js";
import { lazy } from "../../lazy.js";
import { t } from "../../text.js";
import { button, toggle } from "../../ui/controls.js";
import { fields } from "../../ui/layout.js";
import { describe } from "../registry.js";
import { DEFAULT_SIZE, MAX_SIZES } from "./constants.js";
import { regionChoice, sizeChoice } from "./regions.js";

const chooser = lazy(() => import("./choose-countries.js"));

/** @type {OptionFields<wire.MazeOptions>} */
export const optionFields = part((props) => () => {
  const { options, change, challenge } = props();
  const { region = "world", size = DEFAULT_SIZE, showNames = false, showMap = false, countries } = options;
  async function choose() {
    const chosen = await (await chooser.load()).chooseCountries(options);
    if (chosen) change({ ...options, ...chosen });
  }
  const puzzle = [
    regionChoice(region, (region) =>
      change({ ...options, region, size: Math.min(size, MAX_SIZES[region]), countries: undefined }),
    ),
    // The dialog has the size of a chosen maze, since it must be checked with the countries.
    countries
      ? h(
          "p",
          { class: "chosen-countries" },
          h("strong", {}, describe({ game: "maze", puzzle: { region, size, countries } })),
        )
      : sizeChoice(region, size, (size) => change({ ...options, size })),
  ];
  return fields(
    !challenge && puzzle,
    h(
      "div",
      { class: "toggles" },
      toggle(t("maze.showNames"), showNames, (showNames) => change({ ...options, showNames })),
      toggle(t("maze.showMap"), showMap, (showMap) => change({ ...options, showMap })),
    ),
    !challenge && button(t("maze.choose"), choose, { kind: "link" }),
  );
});
