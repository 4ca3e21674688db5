// The three ways to play, behind the same verbs.

import { findPathByFlags } from "./atlas.js";
import { DESKTOP, PHONE } from "./fixtures.js";
import { button, cell, cellsWith, faces, heading, playSolo } from "./screens.js";
import { answered } from "./wiretap.js";

/** Scrolls a cell into view and returns its middle. Much quicker than a locator's click. */
export const middleOf = (page, n) =>
  page.evaluate((n) => {
    const el = document.querySelector(`[data-cell="${n}"]`);
    el.scrollIntoView({ block: "nearest", inline: "nearest" });
    const { x, y, width, height } = el.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  }, n);

const click = async (page, n, options) => page.mouse.click(...(await middleOf(page, n)), options);
const tap = async (page, n) => page.touchscreen.tap(...(await middleOf(page, n)));
const widthOf = (page) => page.locator("[role=row]").first().getByRole("gridcell").count();

/** Never focuses the board: a round must begin with the keys working. */
async function pressAt(page, n, key) {
  const [[from], width] = await Promise.all([cellsWith(page, ".cursor"), widthOf(page)]);
  const [dx, dy] = [(n % width) - (from % width), Math.floor(n / width) - Math.floor(from / width)];
  const arrows = (count, back, forth) => Array(Math.abs(count)).fill(count < 0 ? back : forth);
  for (const next of [...arrows(dx, "ArrowLeft", "ArrowRight"), ...arrows(dy, "ArrowUp", "ArrowDown"), key]) {
    await page.keyboard.press(next);
  }
}

export const mouse = {
  name: "mouse",
  device: DESKTOP,
  open: click,
  mark: (page, n) => click(page, n, { button: "right" }),
  step: click,
};

export const touch = {
  name: "touch",
  device: PHONE,
  open: tap,
  async mark(page, n) {
    await button(page, "Flag mode").tap();
    await tap(page, n);
    await button(page, "Flag mode").tap();
  },
  step: (page, n) => cell(page, n).tap(),
};

export const keyboard = {
  name: "keyboard",
  device: DESKTOP,
  open: (page, n) => pressAt(page, n, "Enter"),
  mark: (page, n) => pressAt(page, n, "f"),
  async step(page, n) {
    await answered(page);
    const [here] = await cellsWith(page, ".here");
    await page.keyboard.press({ 1: "ArrowRight", [-1]: "ArrowLeft" }[n - here] ?? (n > here ? "ArrowDown" : "ArrowUp"));
    await page.keyboard.press("Enter");
  },
};

export const hands = [mouse, touch, keyboard];

export async function openAll(hand, page, cells) {
  for (const n of cells) await hand.open(page, n);
}

export async function walk(hand, page, cells) {
  for (const n of cells) await hand.step(page, n);
}

/** Solves a solo maze, by default at no more than 20 steps a second, since a quicker run is not ranked. */
export async function solveMaze(page, stepMs = 50) {
  for (const n of (await findPathByFlags(page)).slice(1)) {
    await page.waitForTimeout(stepMs);
    await mouse.step(page, n);
  }
  await heading(page, "Solved!").waitFor();
}

/** Steps from the start of a maze on the one neighbour that is not the way on. */
export async function loseMaze(page) {
  const path = await findPathByFlags(page);
  await mouse.step(page, path[1] === 1 ? await widthOf(page) : 1);
}

/** The closed cells of a 9×9 board that single numbers prove safe. */
function provedSafe(shown) {
  const cells = [...shown].map((_, n) => n);
  const touch = (a, b) => Math.abs((a % 9) - (b % 9)) <= 1 && Math.abs(Math.floor(a / 9) - Math.floor(b / 9)) <= 1;
  const clues = cells
    .filter((n) => /\d/.test(shown[n]))
    .map((n) => ({
      number: Number(shown[n]),
      closed: cells.filter((other) => shown[other] === "#" && touch(n, other)),
    }));
  const mines = new Set(clues.flatMap(({ number, closed }) => (closed.length === number ? closed : [])));
  if (mines.size === 10) return cells.filter((n) => shown[n] === "#" && !mines.has(n));
  return clues.flatMap(({ number, closed }) =>
    closed.filter((n) => mines.has(n)).length === number ? closed.filter((n) => !mines.has(n)) : [],
  );
}

/** Wins a fresh easy Beginner board with no flag, slowly enough to be ranked. */
export async function winEasyBoard(page) {
  await playSolo(page, "Minesweeper", "Beginner", "No guessing", "Easy");
  for (let next = 40; next !== undefined; next = provedSafe(await faces(page))[0]) {
    await click(page, next);
    await answered(page);
    await page.waitForTimeout(55);
  }
  await heading(page, "Solved!").waitFor();
}
