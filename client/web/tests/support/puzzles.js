// Known puzzles, and the rules worked out apart from the code under test.

import { execFileSync } from "node:child_process";

/** What the command has printed, by its arguments. Most tests ask for the same few puzzles. */
const printed = new Map();

function generate(args, seed) {
  const all = ["generate", ...args.split(" "), "--seed", seed.toString(16).padStart(32, "0")];
  const key = all.join(" ");
  if (!printed.has(key)) printed.set(key, execFileSync(process.env.TESTED_BINARY, all));
  return JSON.parse(printed.get(key));
}

export function knownBoard(args = "--level beginner", seed = 2) {
  const puzzle = generate(`mines ${args}`, seed);
  const { width, layout, start } = puzzle;
  const cells = [...layout].map((_, cell) => cell);
  const isMine = (cell) => layout[cell] === "*";
  const distance = (a, b) =>
    Math.max(Math.abs((a % width) - (b % width)), Math.abs(Math.floor(a / width) - Math.floor(b / width)));
  const around = (cell) => cells.filter((other) => distance(cell, other) === 1);
  const clue = (cell) => around(cell).filter(isMine).length;

  function open(opened, cell) {
    if (opened.has(cell)) return;
    opened.add(cell);
    if (clue(cell) === 0) for (const next of around(cell)) open(opened, next);
  }

  const opened = new Set();
  open(opened, start);
  const opening = new Set(opened);
  const clicks = [];
  for (const cell of cells) {
    if (isMine(cell) || opened.has(cell)) continue;
    clicks.push(cell);
    open(opened, cell);
  }

  return {
    ...puzzle,
    around,
    clue,
    isMine,
    opening,
    /** The cells that, opened in this order, win. */
    clicks,
    mines: cells.filter(isMine),
    /** Safe cells that are closed at the start and open nothing but themselves. */
    lone: cells.filter((cell) => !isMine(cell) && !opening.has(cell) && clue(cell) > 0),
    /** The faces once these cells have been opened and those marked, as in { 12: "F" }. */
    faces(clicked = [], marks = {}) {
      const shown = new Set(opening);
      for (const cell of clicked) open(shown, cell);
      return cells.map((cell) => marks[cell] ?? (shown.has(cell) ? clue(cell) : "#")).join("");
    },
  };
}

/** A 1 in the opening that has at least two safe closed neighbours. */
export function chordSpot(board) {
  const spots = [...board.opening].map((number) => {
    const closed = board.around(number).filter((cell) => !board.opening.has(cell));
    return { number, mine: closed.find(board.isMine), safe: closed.filter((cell) => !board.isMine(cell)) };
  });
  return spots.find(({ number, safe }) => board.clue(number) === 1 && safe.length >= 2);
}

/** One face for many cells, as `faces` takes it. */
export const all = (cells, face) => Object.fromEntries(cells.map((cell) => [cell, face]));

/**
 * The path runs right, down, left and right again; ZA, below the start, is a mine.
 *
 *     TZ MZ NA ZW
 *     ZA ZM CD UG
 *     TD ET SO KE
 *     TN SD EG LY
 */
export const knownMaze = () => ({ ...generate("maze --size 4", 1), mine: 4 });

export const mazeOfSize = (size) => generate(`maze --size ${size}`, 1);
