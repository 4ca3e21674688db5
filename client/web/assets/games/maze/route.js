// A maze's route on the map.

import { h } from "../../draw/dom.js";
import { textOf } from "../../text.js";
import { countryName } from "./country-name.js";
import { flagURL } from "./flags.js";
import { worldMap } from "./map/map.js";

const t = textOf("maze");

const KEY = /** @type {const} */ (["lit", "near", "wrong"]);

/** @param {wire.MazeView} view */
const walkedCodes = ({ walked, places }) => walked.map((cell) => places[cell]);

/** @param {wire.MazeSolution} solution */
const routeCodes = ({ path, grid }) => path.map((cell) => grid[cell]);

/** @param {string[]} route @param {number} walked how many of them */
const alongRoute = (route, walked) =>
  new Map(
    route.map((code, step) => [
      code,
      /** @type {Attributes} */ ({ class: step < walked ? "lit" : "near", "--step": step }),
    ]),
  );

/**
 * With a solution, the whole route and where each wrong step really lies. Without one it is the aid,
 * which has only what has been walked, on land with no other border.
 *
 * @param {{ view: wire.MazeView, solution?: wire.MazeSolution }} picture
 */
export function routeMap({ view, solution }) {
  const [route, cells] = solution ? [routeCodes(solution), solution.path] : [walkedCodes(view), view.walked];
  const misses = solution ? view.misses.map(({ from, cell }) => [view.places[from], view.places[cell]]) : [];
  const wrong = [...new Set(misses.map(([, code]) => code))];
  const marked = alongRoute(route, view.walked.length);
  for (const code of wrong) marked.set(code, { class: "wrong" });
  const kinds = new Set([...marked.values()].map((mark) => mark.class));
  const flags = route.map((code, step) => ({
    key: code,
    code,
    step,
    child: h("img", { src: flagURL(view.flags[cells[step]]), alt: "" }),
  }));
  const names = wrong.map((code) => ({
    key: `not ${code}`,
    code,
    child: h("bdi", { class: "named" }, countryName(code)),
  }));
  return h(
    "div",
    { class: solution ? "route-map traced" : "route-map" },
    worldMap({
      label: t("map.route", { countries: route.map(countryName).join(", ") }),
      frame: [...route, ...wrong],
      marked,
      lines: [{ codes: route, kind: "route" }, ...misses.map((codes) => ({ codes, kind: "wrong" }))],
      pins: [...flags, ...names],
      plain: !solution,
    }),
    solution &&
      h(
        "p",
        { class: "map-key", "aria-hidden": "true" },
        KEY.map((kind) => kinds.has(kind) && h("span", { class: kind }, t(`map.key.${kind}`))),
      ),
  );
}

/** Racers in one country stand side by side, up to this many. */
const MOST_ABREAST = 5;

/** The route as far as anyone has come, with each racer where they stand. @type {NonNullable<Play<unknown, wire.MazeView, wire.MazeSolution>["overview"]>} */
export function overview({ runners, solution }) {
  const known = runners.map(({ view }) => walkedCodes(view)).reduce((a, b) => (b.length > a.length ? b : a));
  const route = solution ? routeCodes(solution) : known;
  const pins = runners.map(({ player, seat, mark, view }) => {
    const together = runners.filter((other) => other.view.walked.length === view.walked.length);
    const place = together.findIndex((other) => other.player === player) % MOST_ABREAST;
    const beside = place - (Math.min(together.length, MOST_ABREAST) - 1) / 2;
    const child = h("span", { class: "name-tag", "--seat": seat, "--beside": beside }, h("b", {}, mark));
    return { key: player, code: route[view.walked.length - 1], child };
  });
  return h(
    "div",
    { class: "overview route-map travelled" },
    worldMap({
      label: t("map.racers"),
      frame: route,
      marked: alongRoute(route, known.length),
      lines: [{ codes: route, kind: "route" }],
      pins,
      plain: !solution,
    }),
  );
}
