// The borders that the player has met in mazes, and the way into practice.

import "../../style/records.css";
import { linkTo } from "../../address.js";
import { serverNow } from "../../clock.js";
import { h, part } from "../../draw/dom.js";
import { signal } from "../../draw/signal.js";
import { resource } from "../../resource.js";
import { textOf } from "../../text.js";
import { button } from "../../ui/controls.js";
import { card } from "../../ui/layout.js";
import { errorLine } from "../../ui/pages.js";
import { games, savedOptions } from "../registry.js";
import { atlasResource } from "./atlas/countries.js";
import { DEFAULT_SIZE, MAX_SIZES } from "./constants.js";
import { countryName } from "./country-name.js";
import { worldMap } from "./map/map.js";
import { practise } from "./practice.js";
import { regionMenu, regionName } from "./regions.js";

const t = textOf("atlas");

const WEAKEST = 6;
const SHADES = /** @type {const} */ (["weak", "learning", "strong"]);

/** A country is as weak as its weakest border that has been met. @param {wire.MazeBorderRecord[]} borders the weakest first */
function shading(borders) {
  /** @type {Map<string, Attributes>} */
  const marked = new Map();
  for (const { from, to, level } of [...borders].reverse()) {
    for (const code of [from, to]) marked.set(code, { class: SHADES[level === 0 ? 0 : level < 3 ? 1 : 2] });
  }
  return marked;
}

/** @param {wire.MazeBorderRecord} border */
export const borderRow = ({ from, to, crossed, missed }) =>
  h(
    "li",
    {},
    h("div", {}, h("a", linkTo(`atlas/${from}`), `${countryName(from)} – ${countryName(to)}`)),
    h("small", {}, t("borders.tally", { missed, crossed })),
  );

/** Starts practice in a region, with the size and the aids that the player last chose for a maze. @param {string} region */
export function practiseButton(region) {
  const last = /** @type {wire.MazeOptions} */ (savedOptions(games.maze).get());
  const options = { ...last, region, size: Math.min(last.size ?? DEFAULT_SIZE, MAX_SIZES[region]) };
  return button(t("borders.practise", { region: regionName(region) }), () => practise(options), { kind: "primary" });
}

/** The card on the player's own page. It shows nothing until they have met a border. */
export const playerCard = part(() => {
  /** @type {Resource<{ borders: wire.MazeBorderRecord[] }>} */
  const own = resource(() => "api/me/borders");
  const [region, atlas] = [signal("world"), atlasResource()];
  /** @param {string} code */
  const isInRegion = (code) =>
    region.get() === "world" ||
    atlas.value?.countries.find((country) => country.code === code)?.regions.includes(region.get());
  return () => {
    if (!own.value?.borders.length) return own.error && errorLine(own.error);
    const borders = own.value.borders.filter(({ from, to }) => isInRegion(from) && isInRegion(to));
    const weakest = borders.filter(({ missed }) => missed > 0).slice(0, WEAKEST);
    const counts = t("borders.counts", {
      met: borders.length,
      due: borders.filter(({ dueAt }) => dueAt <= serverNow()).length,
    });
    return card(
      { title: t("borders.title"), kind: "borders" },
      regionMenu(region.get(), region.set),
      worldMap({ label: counts, frame: region.get(), marked: shading(borders) }),
      h(
        "p",
        { class: "map-key" },
        SHADES.map((shade) => h("span", { class: shade }, t(`borders.${shade}`))),
      ),
      h("p", {}, counts),
      weakest.length > 0 && [
        h("h3", { class: "minor" }, t("borders.weakest")),
        h("ol", { class: "rows" }, weakest.map(borderRow)),
      ],
      practiseButton(region.get()),
      h("p", { class: "aside" }, t("borders.how")),
    );
  };
});
