// What each cell shows. Beside the wire's faces there are three of the page's own.

/** A mine that nobody opened, shown at the end. */
export const MINE = "m";
/** A flag where there was no mine, shown at the end. */
export const WRONG_FLAG = "x";
/** A cell whose opening is on its way to the server. */
export const OPENING = "o";

/** @type {Record<string, string>} */
export const MARK_FACES = { flag: "F", question: "?", none: "#" };

/** @param {string} face */
export const isClue = (face) => face >= "0" && face <= "8";

/** @param {string} face */
export const canOpen = (face) => face === "#" || face === "?";

/** @param {string} face */
export const canMark = (face) => canOpen(face) || face === "F";

/**
 * @param {wire.MinesView} view
 * @param {number} cell
 * @returns {number[]}
 */
export function around({ width, height }, cell) {
  const [x, y] = [cell % width, Math.floor(cell / width)];
  const cells = [];
  for (let ny = Math.max(y - 1, 0); ny <= Math.min(y + 1, height - 1); ny++) {
    for (let nx = Math.max(x - 1, 0); nx <= Math.min(x + 1, width - 1); nx++) {
      if (nx !== x || ny !== y) cells.push(ny * width + nx);
    }
  }
  return cells;
}

/**
 * Lays the solution, if there is one, over a board's faces.
 *
 * @param {string[]} faces
 * @param {wire.MinesSolution | undefined} solution
 * @returns {string[]}
 */
export function withSolution(faces, solution) {
  if (!solution) return faces;
  const won = faces.every((face, cell) => isClue(face) || solution.layout[cell] === "*");
  return faces.map((face, cell) => {
    if (solution.layout[cell] !== "*") return face === "F" ? WRONG_FLAG : face;
    if (canOpen(face)) return won ? "F" : MINE;
    return face;
  });
}
