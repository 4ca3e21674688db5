import "./maze.css";
import { h, onResize, part } from "../../draw/dom.js";
import { effect, signal, watch } from "../../draw/signal.js";
import { shortcutOf } from "../../keys.js";
import { direction, textOf } from "../../text.js";
import { cellOf, freezeOverlay, takeFocus } from "../board.js";
import { countryName } from "./country-name.js";
import { fitName, usualSize } from "./fit-name.js";
import { lessons } from "./review.js";
import { routeMap } from "./route.js";
import { nameAt, tiles, waysOn } from "./tiles.js";

const t = textOf("maze");

/** @type {Record<string, string>} */
const ARROWS = { arrowup: "↑", arrowleft: "←", arrowright: "→", arrowdown: "↓" };

/** @param {wire.MazeView} view */
export function missText({ misses, places }) {
  const miss = misses.at(-1);
  return miss ? t("maze.miss", { from: countryName(places[miss.from]), to: countryName(places[miss.cell]) }) : "";
}

/** @param {Picture<wire.MazeView, wire.MazeSolution>} picture */
function noteText({ view, solution, mine }) {
  if (solution) {
    return solution.path.map((cell) => countryName(solution.grid[cell])).join(direction() === "rtl" ? " ← " : " → ");
  }
  const here = view.walked[view.walked.length - 1];
  if (!mine) return "";
  if (view.misses.at(-1)?.from === here) return missText(view);
  const question = t("maze.question", { place: countryName(view.places[here]) });
  return here === 0 && !matchMedia("(pointer: coarse)").matches ? `${question} ${t("maze.help.keys")}` : question;
}

/** @type {Part<Picture<wire.MazeView, wire.MazeSolution, wire.MazeReview> & { controls: Controls }>} */
export const mazeBoard = part((props) => {
  /** @type {HTMLElement} */
  let grid;
  /** The way that the arrow keys have pointed at, and the width that a name may take. */
  const [pointed, room] = [signal(-1), signal(0)];
  const isWay = (/** @type {number} */ cell) => [...waysOn(props()).values()].includes(cell);

  /** @param {number} cell */
  function step(cell) {
    if (!isWay(cell)) return;
    pointed.set(-1);
    props().controls.move({ action: "step", cell });
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const [key, ways] = [shortcutOf(event), waysOn(props())];
    if (ways.size === 0) return;
    if (key === "enter" || key === " ") step(pointed.get());
    else if (key in ARROWS) pointed.set(ways.get(key) ?? -1);
    else return;
    event.preventDefault();
  }

  /** @param {string} name */
  function label(name) {
    const { size, squeeze } = fitName(name, room.get());
    return h(
      "span",
      { class: "place" },
      h("span", { dir: "auto", "--fitted": `${size}px`, "--squeeze": squeeze }, name),
    );
  }

  /** The names that the player is choosing among, in full, if their tiles are too small for one. */
  function choices() {
    const named = [...waysOn(props())].map(([key, cell]) => [ARROWS[key], nameAt(props(), cell)]);
    if (!named.some(([, name]) => fitName(name, room.get()).cut)) return false;
    const items = named.map(([arrow, name]) => name && h("span", { dir: "ltr" }, `${arrow} `, h("bdi", {}, name)));
    return h("p", { class: "choices", "aria-hidden": "true" }, items);
  }

  effect(() => {
    const measure = () => room.set(/** @type {HTMLElement} */ (grid.querySelector(".tile")).offsetWidth);
    measure();
    // A frame later, since the names' new size changes the grid's height.
    onResize(grid, () => requestAnimationFrame(measure));
  });
  watch(
    () => props().mine,
    (mine) => mine && takeFocus(grid),
  );

  return () => {
    const picture = props();
    const { view, review, frozenUntil } = picture;
    const chosen = isWay(pointed.get()) ? pointed.get() : -1;
    const attributes = {
      role: "grid",
      tabindex: 0,
      "aria-label": t("maze.board"),
      "aria-describedby": picture.mine && "board-help",
      "aria-activedescendant": chosen >= 0 && `cell-${chosen}`,
      "--type": `${usualSize(room.get())}px`,
      onclick: (/** @type {Event} */ event) => step(cellOf(event)),
      onkeydown,
      ref: (/** @type {HTMLElement} */ el) => (grid = el),
    };
    // A flag cannot be described without giving it away, so say how to have its name.
    const hidden = Object.keys(view.places).length < view.flags.length;
    const mapped = picture.solution || picture.overview || view.showMap;
    return h(
      "div",
      { class: mapped ? "stage maze mapped" : "stage maze" },
      h(
        "div",
        { class: "board" },
        tiles(picture, attributes, { chosen, label }),
        freezeOverlay({ until: frozenUntil }),
      ),
      h("p", { class: "note telling", role: "status" }, noteText(picture)),
      choices(),
      mapped && (picture.overview ?? routeMap(picture)),
      review && lessons(review),
      picture.mine &&
        h("p", { id: "board-help", class: "unseen" }, t("maze.help.keys"), hidden && ` ${t("maze.help.names")}`),
    );
  };
});
