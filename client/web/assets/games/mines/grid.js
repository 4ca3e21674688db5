import { prefersStillness, spread } from "../../motion.js";
import { language, textOf, tOr } from "../../text.js";
import { isClue } from "./faces.js";
import { chanceText } from "./figures.js";

const t = textOf("mines");

/** In cells. A larger ring would be a large picture to keep. */
const WIDEST_RIPPLE = 9;

/** @param {Record<string, string>} attributes */
function div(attributes) {
  const el = document.createElement("div");
  for (const [name, value] of Object.entries(attributes)) el.setAttribute(name, value);
  return el;
}

/**
 * The cells of a board as elements. There can be 10,000, so they are not described
 * anew for each move: only those that change are touched.
 *
 * @param {wire.MinesView} view
 */
export function cellGrid({ width, height }) {
  const el = div({ class: "minefield", role: "grid", tabindex: "0", "aria-describedby": "board-help" });
  const cells = Array.from({ length: width * height }, (_, cell) =>
    div({ role: "gridcell", id: `cell-${cell}`, "data-cell": String(cell) }),
  );
  for (let y = 0; y < height; y++)
    el.appendChild(div({ role: "row" })).append(...cells.slice(y * width, (y + 1) * width));
  const water = el.appendChild(Object.assign(document.createElement("span"), { className: "ripple" }));
  const ring = water.appendChild(document.createElement("span"));
  let drawn = { faces: /** @type {string[]} */ ([]), language: "" };
  /** @type {Map<string, number[]>} */
  const lit = new Map();

  return {
    el,
    cells,
    /** @param {string[]} faces */
    draw(faces) {
      const before = drawn.language === language() ? drawn.faces : [];
      drawn = { faces, language: language() };
      if (before.length === 0) el.setAttribute("aria-label", t("mines.board"));
      faces.forEach((face, cell) => {
        if (face === before[cell]) return;
        cells[cell].dataset.face = face;
        cells[cell].textContent = (isClue(face) && face !== "0") || face === "?" ? face : "";
        cells[cell].setAttribute("aria-label", tOr(`mines.face.${face}`, face));
      });
    },
    /**
     * Sends a ring from a cell as far as those that it has opened. They are all drawn already, so it holds nothing back.
     *
     * @param {number} from
     * @param {number[]} opened
     */
    ripple(from, opened) {
      if (prefersStillness()) return;
      const [x, y] = [from % width, Math.floor(from / width)];
      const distance = (/** @type {number} */ cell) => Math.hypot((cell % width) - x, Math.floor(cell / width) - y);
      const reach = Math.min(Math.max(...opened.map(distance)) + 1, WIDEST_RIPPLE);
      ring.style.cssText = `--x:${x};--y:${y};--reach:${reach}`;
      spread(ring);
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
