import { h } from "../../dom.js";
import { t, tOr } from "../../text.js";
import { isClue } from "./faces.js";
import { chanceText } from "./review.js";

/**
 * The cells of a board as elements. Only those that change are touched.
 *
 * @param {wire.MinesView} view
 */
export function cellGrid({ width, height }) {
  const cells = Array.from({ length: width * height }, (_, cell) =>
    h("div", { role: "gridcell", id: `cell-${cell}`, "data-cell": cell }),
  );
  const rows = Array.from({ length: height }, (_, y) =>
    h("div", { role: "row" }, cells.slice(y * width, (y + 1) * width)),
  );
  const el = h(
    "div",
    { class: "minefield", role: "grid", tabindex: 0, "aria-label": t("mines.board"), "aria-describedby": "board-help" },
    rows,
  );
  /** @type {string[]} */
  let drawn = [];
  /** @type {Map<string, number[]>} */
  const lit = new Map();

  return {
    el,
    cells,
    /** @param {string[]} faces */
    draw(faces) {
      faces.forEach((face, cell) => {
        if (face === drawn[cell]) return;
        cells[cell].dataset.face = face;
        cells[cell].textContent = (isClue(face) && face !== "0") || face === "?" ? face : "";
        cells[cell].setAttribute("aria-label", tOr(`mines.face.${face}`, face));
      });
      drawn = faces;
    },
    /**
     * Tints the closed cells by their chance of holding a mine, or with no chances none.
     *
     * @param {number[] | undefined} chances
     */
    heat(chances) {
      el.classList.toggle("heated", Boolean(chances));
      chances?.forEach((chance, cell) => {
        cells[cell].style.setProperty("--chance", String(chance));
        cells[cell].dataset.chance = chanceText(chance).replace(/\D+$/, "");
      });
    },
    /**
     * Gives a class to these cells and no others.
     *
     * @param {string} name
     * @param {number[]} now
     */
    light(name, now) {
      for (const cell of lit.get(name) ?? []) if (!now.includes(cell)) cells[cell].classList.remove(name);
      for (const cell of now) cells[cell].classList.toggle(name, true);
      lit.set(name, now);
    },
  };
}
