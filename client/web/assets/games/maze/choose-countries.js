// Choosing the countries that a maze may go through.

import { h, part } from "../../draw/dom.js";
import { effect, observable } from "../../draw/signal.js";
import { errorText, reasonText } from "../../error-text.js";
import { resource } from "../../resource.js";
import { listText, textOf } from "../../text.js";
import { button } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { errorLine } from "../../ui/pages.js";
import { atlasResource, listedOnMap } from "./atlas/countries.js";
import { DEFAULT_SIZE, MIN_SIZE, REGIONS } from "./constants.js";
import { countryName } from "./country-name.js";
import { worldMap } from "./map/map.js";
import { byName } from "./neighbours.js";
import { regionChoice, regionName, sizeChoice } from "./regions.js";

const t = textOf("atlas");

/** @type {string[]} */
const CONTINENTS = REGIONS.filter((region) => region !== "world");

/** @typedef {{ countries: string[], size: number, continent: string, usable: boolean }} Draft */

/** @param {Draft} draft */
const optionsOf = ({ countries, size }) => ({ region: "chosen", countries: [...countries].sort().join(" "), size });

/** @type {Part<{ draft: Draft }>} */
const chooser = part((props) => {
  const [{ draft }, atlas] = [props(), atlasResource()];
  // The choice is in the path's fragment, so that the server checks it again after each change.
  const path = () => (draft.countries.length > 0 ? `api/options/maze#${JSON.stringify(optionsOf(draft))}` : "");
  const checked = resource(path, () => ({ method: "POST", body: JSON.stringify(optionsOf(draft)) }));
  effect(() => {
    draft.usable = path() !== "" && checked.path === path();
  });

  /** @param {string} code */
  function flip(code) {
    const others = draft.countries.filter((other) => other !== code);
    draft.countries = others.length < draft.countries.length ? others : [...others, code];
  }

  function status() {
    const { error } = checked;
    if (draft.countries.length === 0) return t("choose.lead", { least: 2 * draft.size + 1 });
    const islands = (atlas.value?.countries ?? [])
      .filter(({ code, neighbours }) => draft.countries.includes(code) && neighbours.every(({ unasked }) => unasked))
      .map(({ code }) => countryName(code));
    const add = () => (draft.countries = [...draft.countries, ...(error?.detail ?? "").split(" ")]);
    return [
      islands.length > 0 && `${t("choose.islands", { countries: listText(islands) })} `,
      error ? reasonText(error) || errorText(error) : t("choose.count", { count: draft.countries.length }),
      " ",
      error?.detail && button(t("choose.add"), add, { kind: "link" }),
    ];
  }

  return () => {
    if (!atlas.value) return atlas.error && errorLine(atlas.error);
    const all = atlas.value.countries;
    const isChosen = (/** @type {string} */ code) => draft.countries.includes(code);
    const here = byName(all.filter(({ regions }) => regions.includes(draft.continent)));
    const elsewhere = byName(all.filter((country) => isChosen(country.code) && !here.includes(country)));
    const tickAll = () => (draft.countries = [...here, ...elsewhere].map(({ code }) => code));
    const boxes = [...here, ...elsewhere].map(({ code }) =>
      h(
        "label",
        { key: code },
        h("input", { type: "checkbox", checked: isChosen(code), onchange: () => flip(code) }),
        countryName(code),
      ),
    );
    return h(
      "div",
      { class: "fields chooser" },
      regionChoice(draft.continent, (name) => (draft.continent = name), CONTINENTS),
      sizeChoice("chosen", draft.size, (size) => (draft.size = size)),
      worldMap({
        label: regionName(draft.continent),
        frame: draft.continent,
        marked: listedOnMap(all, (code) => isChosen(code) && "lit"),
        pick: (code) => all.some((country) => country.code === code) && flip(code),
      }),
      h(
        "div",
        { class: "country-list", role: "group", "aria-label": t("atlas.country") },
        button(t("choose.all"), tickAll, { kind: "link" }),
        button(t("choose.none"), () => (draft.countries = []), { kind: "link" }),
        boxes,
      ),
      h("p", { role: "status" }, status()),
    );
  };
});

/**
 * Gives the options with the chosen countries, or nothing if the dialog is dismissed.
 *
 * @param {wire.MazeOptions} options
 */
export async function chooseCountries({ region = "", countries = "", size = DEFAULT_SIZE }) {
  const draft = observable({
    countries: countries.split(" ").filter(Boolean),
    size: countries ? size : MIN_SIZE,
    continent: CONTINENTS.includes(region) ? region : CONTINENTS[0],
    usable: false,
  });
  const accepted = await openDialog(t("maze.region.chosen"), () => chooser({ draft }), {
    large: true,
    dismissal: t("confirm.cancel"),
    accept: (done) => button(t("choose.accept"), done, { kind: "primary", disabled: !draft.usable }),
  });
  return accepted ? optionsOf(draft) : undefined;
}
