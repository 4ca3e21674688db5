import "./map.css";
import { each, h, part } from "../../../draw/dom.js";
import { textOf } from "../../../text.js";
import { button } from "../../../ui/controls.js";
import { pathOf, project, REGION_EDGES, spreadOut, viewOf } from "./projection.js";
import { loadWorld, world, worldFailed } from "./world.js";

const t = textOf("maze");

/** @typedef {import("./world.js").Place} Place */
/** @typedef {import("./world.js").World} World */

/** The outlines for the latest few meridians. @type {Map<number, { shapes: Map<string, string>, borders: string }>} */
const drawn = new Map();
const KEPT_MERIDIANS = 4;

/** The share of a phone's map that a flag is wide, with a little room. */
const FLAG_WIDTH = 0.065;
/** A country that spans this many square degrees is known by its shape. */
const LANDMARK_SIZE = 100;

/** @param {World} known @param {number} meridian */
function outlines({ countries, borders }, meridian) {
  const path = (/** @type {Place[][]} */ lines) => lines.map((line) => pathOf(project(line, meridian))).join("");
  const made = drawn.get(meridian) ?? {
    shapes: new Map([...countries].map(([code, { rings }]) => [code, path(rings)])),
    borders: path(borders),
  };
  if (drawn.set(meridian, made).size > KEPT_MERIDIANS) drawn.delete([...drawn.keys()][0]);
  return made;
}

/**
 * Where each country is pointed at. In a large one that is near those that a line joins it to, or else near the first in the frame.
 *
 * @param {World} known
 * @param {MapProps} shown
 */
function spotsOf({ countries }, { frame, lines = [] }) {
  const framed = Array.isArray(frame) ? frame : [];
  const spots = (/** @type {string} */ code) => countries.get(code)?.spots ?? [];
  /** @param {string} code */
  function companions(code) {
    const line = lines.find(({ codes }) => codes.includes(code))?.codes;
    if (line) return line.filter((_, i) => line[i - 1] === code || line[i + 1] === code);
    return code === framed[0] ? [] : framed.slice(0, 1);
  }
  /** @param {Place} spot @param {string[]} others */
  const farness = ([x, y], others) =>
    others.reduce((sum, other) => sum + Math.min(...spots(other).map(([a, b]) => (a - x) ** 2 + (b - y) ** 2)), 0);
  return new Map(
    [...framed, ...lines.flatMap(({ codes }) => codes)].map((code) => {
      const others = companions(code);
      return [code, [...spots(code)].sort((a, b) => farness(a, others) - farness(b, others))[0]];
    }),
  );
}

/** @param {number[]} values */
const extent = (values) => Math.max(...values) - Math.min(...values);

/** The square degrees of the box around a ring. @param {Place[]} ring */
const sizeOf = (ring) => extent(ring.map(([x]) => x)) * extent(ring.map(([, y]) => y));

/**
 * The two nearest places in large countries, on the same side of the date line, by which an island can be placed.
 *
 * @param {World} known
 * @param {string} island
 * @param {Place} from
 * @returns {Place[]}
 */
function nearestLand({ countries }, island, [longitude, latitude]) {
  const isLarge = (/** @type {Place[][]} */ rings) => rings.some((ring) => sizeOf(ring) > LANDMARK_SIZE);
  if (isLarge(countries.get(island)?.rings ?? [])) return [];
  const distance = (/** @type {Place} */ [x, y]) => Math.hypot(x - longitude, y - latitude);
  return [...countries.values()]
    .flatMap(({ rings, spots }) => (isLarge(rings) ? spots : []))
    .map(([x, y]) => /** @type {Place} */ ([x - 360 * Math.round((x - longitude) / 360), y]))
    .sort((a, b) => distance(a) - distance(b))
    .slice(0, 2);
}

/**
 * The outline of a country's large parts, on the same side of the date line as a place in it.
 *
 * @param {Place[][]} rings
 * @param {Place} inside
 */
function bulkOf(rings, [longitude]) {
  const sizes = rings.map(sizeOf);
  return rings.flatMap((ring, i) => {
    const shift = 360 * Math.round((ring[0][0] - longitude) / 360);
    return sizes[i] * 6 < Math.max(...sizes) ? [] : ring.map(([x, y]) => /** @type {Place} */ ([x - shift, y]));
  });
}

/**
 * @typedef {object} MapProps
 * @property {string} label says what it shows, for a screen reader
 * @property {string | string[]} frame a region, or the countries to keep in view
 * @property {boolean} [whole] keeps all of the first of those countries in view
 * @property {Map<string, Attributes>} marked the attributes of the countries that stand out. A small one gets a dot
 * @property {{ codes: string[], kind: string }[]} [lines] each through some countries in turn
 * @property {{ key: string, code: string, step?: number, child: Child }[]} [pins]
 * @property {boolean} [plain] draws no borders but those of marked countries
 * @property {(code: string) => void} [pick] makes countries something to tap
 */

/** @type {Part<MapProps>} */
export const worldMap = part((props) => {
  loadWorld();
  return () => {
    const [known, { label, frame, marked, lines = [], pins = [], plain, pick }] = [world.get(), props()];
    const shape = frame === "world" ? 2 : 4 / 3;
    const attributes = {
      class: pick ? "map pickable" : "map",
      role: "img",
      "aria-label": label,
      dir: "ltr",
      "--shape": shape,
    };
    if (!known) {
      const failure =
        worldFailed.get() &&
        h("p", { class: "aside" }, t("map.failed"), " ", button(t("map.retry"), loadWorld, { kind: "link" }));
      return h("div", { ...attributes, role: failure ? "group" : "img" }, failure);
    }

    const spots = spotsOf(known, props());
    const framed = Array.isArray(frame) ? frame.map((code) => spots.get(code) ?? /** @type {Place} */ ([0, 0])) : [];
    const bulk = props().whole && framed[0] ? bulkOf(known.countries.get(frame[0])?.rings ?? [], framed[0]) : [];
    const landmark = props().whole && framed.length === 1 ? nearestLand(known, frame[0], framed[0]) : [];
    const view = Array.isArray(frame)
      ? viewOf([...framed, ...bulk, ...landmark], shape, bulk.length > 0 ? 0.2 : 0.45)
      : viewOf(REGION_EDGES[frame], shape, 0.02);
    const { shapes, borders } = outlines(known, view.meridian);
    const pointOf = (/** @type {string} */ code) =>
      project([spots.get(code) ?? known.countries.get(code)?.spots[0] ?? [0, 0]], view.meridian)[0];

    /** @param {string} code @param {string} d */
    const country = (code, d) => h("path", { d, "data-country": code, ...marked.get(code) });
    const dotted = [...known.countries].filter(([code, { small }]) => small && marked.has(code));
    const onRoute = pins.filter(({ step }) => step !== undefined);
    const apart = spreadOut(
      onRoute.map(({ code }) => pointOf(code)),
      view.width * FLAG_WIDTH,
    );
    /** @param {NonNullable<MapProps["pins"]>[number]} pin */
    function pinned(pin) {
      const [x, y] = apart[onRoute.indexOf(pin)] ?? pointOf(pin.code);
      return h(
        "div",
        { class: "map-pin", "--x": (x - view.x) / view.width, "--y": (y - view.y) / view.height, "--step": pin.step },
        pin.child,
      );
    }
    /** @param {string[]} codes @param {string} kind */
    const line = (codes, kind) =>
      codes
        .slice(1)
        .map((code, i) => h("path", { class: kind, "--step": i + 1, d: pathOf([pointOf(codes[i]), pointOf(code)]) }));
    /** @param {Event} event */
    function onclick({ target }) {
      const code = target instanceof Element && target.getAttribute("data-country");
      if (code) pick?.(code);
    }
    return h(
      "div",
      attributes,
      h(
        "svg",
        { viewBox: `${view.x} ${view.y} ${view.width} ${view.height}`, onclick },
        h(
          "g",
          { class: "land" },
          [...shapes].map(([code, d]) => country(code, d)),
        ),
        h("path", {
          class: "borders",
          d: plain ? [...marked.keys()].map((code) => shapes.get(code)).join("") : borders,
        }),
        h(
          "g",
          { class: "small-states" },
          dotted.map(([code]) => country(code, `${pathOf([pointOf(code)])}h0`)),
        ),
        h(
          "g",
          { class: "lines" },
          lines.map(({ codes }) => line(codes, "casing")),
          lines.map(({ codes, kind }) => line(codes, kind)),
        ),
      ),
      each(pins, "key", pinned),
    );
  };
});
