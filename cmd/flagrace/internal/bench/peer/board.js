// The rules of Minesweeper, as far as the load plays them.

const MINE = 9;

/** @typedef {{ width: number, height: number, start: number, layout: string }} Challenge */

export class Puzzle {
  /** @param {Challenge} challenge */
  constructor({ width, height, layout }) {
    this.width = width;
    this.height = height;
    /** The face that each cell shows once it is open. */
    this.under = new Uint8Array(width * height);
    const mines = [...this.under.keys()].filter((cell) => layout[cell] === "*");
    for (const mine of mines) this.around(mine, (cell) => this.under[cell]++);
    for (const mine of mines) this.under[mine] = MINE;
    this.safeCells = this.under.length - mines.length;
  }

  /**
   * @param {number} cell
   * @param {(neighbour: number) => void} visit
   */
  around(cell, visit) {
    const column = cell % this.width;
    const row = (cell - column) / this.width;
    for (let y = Math.max(row - 1, 0); y <= Math.min(row + 1, this.height - 1); y++) {
      for (let x = Math.max(column - 1, 0); x <= Math.min(column + 1, this.width - 1); x++) {
        if (x !== column || y !== row) visit(y * this.width + x);
      }
    }
  }
}

export class Board {
  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    this.puzzle = puzzle;
    this.open = new Uint8Array(puzzle.under.length);
    this.safeOpened = 0;
    this.exploded = false;
    /** @type {{ at: number, cell: number }[]} */
    this.log = [];
  }

  get progress() {
    return this.safeOpened / this.puzzle.safeCells;
  }

  /**
   * Opens a cell, and outward from a 0. Returns each cell opened as cell * 16 + face.
   * @param {number} first
   */
  reveal(first) {
    const { under } = this.puzzle;
    /** @type {number[]} */
    const opened = [];
    /** @param {number} cell */
    const show = (cell) => {
      if (this.open[cell]) return;
      this.open[cell] = 1;
      opened.push(cell * 16 + under[cell]);
    };
    show(first);
    if (under[first] === MINE) {
      this.exploded = true;
      return opened;
    }
    for (const shown of opened) {
      if (shown % 16 === 0) this.puzzle.around(shown / 16, show);
    }
    this.safeOpened += opened.length;
    return opened;
  }
}
