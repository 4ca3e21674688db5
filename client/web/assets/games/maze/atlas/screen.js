// Every country's flag, name and neighbours, on a map and in a menu.

import { go, siteURL } from "../../../address.js";
import { h, part } from "../../../draw/dom.js";
import { signal } from "../../../draw/signal.js";
import { textOf } from "../../../text.js";
import { card, page } from "../../../ui/layout.js";
import { menu } from "../../../ui/menu.js";
import { errorScreen } from "../../../ui/pages.js";
import { practiseButton } from "../borders-card.js";
import { countryName } from "../country-name.js";
import { flagURL } from "../flags.js";
import { worldMap } from "../map/map.js";
import { byName, neighbourList } from "../neighbours.js";
import { regionChoice } from "../regions.js";
import { atlasResource, listedOnMap } from "./countries.js";

const t = textOf("atlas");

/** @type {Part<Route>} */
export const screen = part((props) => {
  const [atlas, region] = [atlasResource(), signal("world")];
  /** Whether the map keeps to the region, or closes in on the country. */
  const zoomed = signal(props().id !== "");
  /** @type {HTMLElement} */
  let facts;

  /** @param {string} code @param {"pushState" | "replaceState"} [how] */
  function show(code, how = "replaceState") {
    zoomed.set(code !== "");
    go(`atlas/${code}`, how);
  }

  /** A link to a neighbour. Following it removes the link, so the focus moves to the new country's facts. @param {string} code */
  const link = (code) => ({
    href: siteURL(`atlas/${code}`),
    /** @param {Event} event */
    onclick(event) {
      event.preventDefault();
      show(code, "pushState");
      facts.focus();
    },
  });

  /** @param {wire.MazeAtlasEntry} country */
  const about = ({ code, flag, neighbours }) => [
    h(
      "div",
      { class: "country" },
      h("img", { src: flagURL(flag), alt: "", width: 96, height: 72 }),
      h("h2", {}, countryName(code)),
    ),
    h("h3", { class: "minor" }, t(neighbours.length > 0 ? "atlas.neighbours" : "atlas.none")),
    neighbourList(neighbours, { link }),
  ];

  /** @param {string} name */
  function chooseRegion(name) {
    region.set(name);
    zoomed.set(false);
  }

  return () => {
    if (!atlas.value) return atlas.error && errorScreen(atlas.error);
    const all = atlas.value.countries;
    const shown = all.find(({ code }) => code === props().id.toUpperCase());
    const near = shown?.neighbours.map(({ code }) => code) ?? [];
    // A neighbour by way of an overseas territory would take the view across an ocean.
    const close = shown?.neighbours.flatMap(({ code, unasked }) => (unasked ? [] : code)) ?? [];
    const isClose = shown && zoomed.get();
    const names = byName(all).map(({ code }) => /** @type {[string, string]} */ ([code, countryName(code)]));
    return page(
      "atlas",
      card(
        { title: t("atlas.title"), heading: "h1" },
        regionChoice(isClose ? "" : region.get(), chooseRegion),
        worldMap({
          label: shown ? countryName(shown.code) : t("atlas.title"),
          frame: isClose ? [shown.code, ...close] : region.get(),
          whole: true,
          marked: listedOnMap(all, (code) => (code === shown?.code ? "lit" : near.includes(code) && "near")),
          pick: (code) => all.some((country) => country.code === code) && show(code),
        }),
        h("p", { class: "aside" }, t("atlas.credit")),
      ),
      card(
        {},
        menu(t("atlas.country"), [["", t("atlas.choose")], ...names], shown?.code ?? "", show),
        h("div", { class: "stack", role: "status", tabindex: -1, ref: (el) => (facts = el) }, shown && about(shown)),
        practiseButton((isClose && shown.regions.find((name) => name !== "world")) || region.get()),
      ),
    );
  };
});
