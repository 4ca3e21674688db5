import { cellOf, h, redraw, setText } from "../../dom.js";
import { countryName, t } from "../../text.js";
import { icon } from "../../ui/icon.js";
import { lessons } from "./review.js";
import { tileGrid, waysOn } from "./tiles.js";

/** @param {wire.MazeView} view */
export function missText({ misses, places }) {
  const miss = misses.at(-1);
  return miss ? t("maze.miss", { from: countryName(places[miss.from]), to: countryName(places[miss.cell]) }) : "";
}

/** @param {import("./tiles.js").MazePicture} picture */
function noteText({ view, solution, mine }) {
  if (solution)
    return solution.path.map((cell) => countryName(solution.grid[cell])).join(document.dir === "rtl" ? " ← " : " → ");
  const here = view.walked[view.walked.length - 1];
  if (!mine) return "";
  if (view.misses.at(-1)?.from === here) return missText(view);
  const question = t("maze.question", { place: countryName(view.places[here]) });
  return here === 0 && !matchMedia("(pointer: coarse)").matches ? `${question} ${t("maze.help.keys")}` : question;
}

/** @type {Game<unknown, wire.MazeView, unknown, wire.MazeSolution, wire.MazeReview>["board"]} */
export function mazeBoard(view, controls) {
  const grid = tileGrid(view, true);
  const steps = h("span", { "data-gauge": "steps" });
  const note = h("p", { class: "note telling", role: "status" });
  const review = h("div");
  // A flag cannot be described without giving it away, so say how to have its name.
  const hidden = Object.keys(view.places).length < view.flags.length;
  const help = h(
    "p",
    { id: "board-help", class: "unseen" },
    `${t("maze.help.keys")} ${hidden ? t("maze.help.names") : ""}`,
  );
  /** @type {Map<string, number>} */
  let ways = new Map();
  let chosen = -1;

  /** @param {number} cell */
  function choose(cell) {
    grid.tiles[chosen]?.classList.remove("chosen");
    grid.tiles[cell]?.classList.add("chosen");
    chosen = cell;
    if (cell >= 0) grid.el.setAttribute("aria-activedescendant", grid.tiles[cell].id);
    else grid.el.removeAttribute("aria-activedescendant");
  }

  const isWay = (/** @type {number} */ cell) => [...ways.values()].includes(cell);

  /** @param {number} cell */
  function step(cell) {
    if (!isWay(cell)) return;
    choose(-1);
    controls.move({ action: "step", cell });
  }

  grid.el.addEventListener("click", (event) => step(cellOf(event)));
  grid.el.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || ways.size === 0) return;
    if (event.key === "Enter" || event.key === " ") step(chosen);
    else if (event.key.startsWith("Arrow")) choose(ways.get(event.key) ?? -1);
    else return;
    event.preventDefault();
  });

  return {
    el: h("div", { class: "maze" }, grid.el, review, note, help),
    gauge: h("span", { class: "gauge", title: t("maze.steps") }, icon("steps"), steps),
    draw(picture) {
      ways = waysOn(picture);
      if (!isWay(chosen)) choose(-1);
      grid.draw(picture);
      setText(steps, `${picture.view.walked.length - 1}/${picture.view.length - 1}`);
      redraw(review, Boolean(picture.review), () => (picture.review ? lessons(picture.review) : []));
      setText(note, noteText(picture));
    },
  };
}
