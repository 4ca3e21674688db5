import { listen } from "../../draw/dom.js";
import { shortcutOf } from "../../keys.js";

/**
 * Gives a grid a cursor that the keys move.
 *
 * @param {ReturnType<typeof import("./grid.js").cellGrid>} grid
 * @param {wire.MinesView} view
 * @param {Record<string, ((cell: number) => unknown) | undefined>} actions by shortcut
 */
export function listenToKeys(grid, { width, height, faces }, actions) {
  let cursor = 0;

  /** @param {number} cell */
  function place(cell) {
    cursor = cell;
    grid.light("cursor", [cell]);
    grid.el.setAttribute("aria-activedescendant", grid.cells[cell].id);
  }

  /** @param {number} cell */
  function moveTo(cell) {
    place(cell);
    grid.cells[cell].scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  listen(grid.el, "keydown", (event) => {
    const [x, y] = [cursor % width, Math.floor(cursor / width)];
    /** @type {Record<string, [x: number, y: number] | undefined>} */
    const targets = {
      arrowleft: [Math.max(x - 1, 0), y],
      arrowright: [Math.min(x + 1, width - 1), y],
      arrowup: [x, Math.max(y - 1, 0)],
      arrowdown: [x, Math.min(y + 1, height - 1)],
      home: [0, y],
      end: [width - 1, y],
      pageup: [x, 0],
      pagedown: [x, height - 1],
    };
    const [target, action] = [targets[shortcutOf(event)], actions[shortcutOf(event)]];
    if (!target && !action) return;
    event.preventDefault();
    grid.el.classList.add("by-keys");
    moveTo(target ? target[1] * width + target[0] : cursor);
    if (!event.repeat) action?.(cursor);
  });
  listen(grid.el, "pointerdown", () => grid.el.classList.remove("by-keys"));
  /** Puts the cursor in the opening, or else in the middle. @param {string} faces */
  const begin = (faces) =>
    place(faces.includes("0") ? faces.indexOf("0") : Math.floor(height / 2) * width + Math.floor(width / 2));
  begin(faces);
  return { at: () => cursor, moveTo, begin };
}
