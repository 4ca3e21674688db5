import { readFileSync } from "node:fs";

const atlas = readFileSync(new URL("../../../../engine/maze/atlas/v1.txt", import.meta.url), "utf8");
const borders = new Map(
  [...atlas.matchAll(/^([A-Z]{2}) .*; borders ([A-Z ]+)/gm)].map(([, a, b]) => [a, b.split(" ")]),
);

/** The names on the maze, one a cell, with "" where it is hidden. */
export const namesShown = (page) => page.locator("[data-cell] .place").allTextContents();

/** Countries' names as the page's own browser spells them, which Node's data may not. */
export const namesOf = (page, codes, language = "en") =>
  page.evaluate(
    ([codes, language]) => codes.map((code) => new Intl.DisplayNames(language, { type: "region" }).of(code)),
    [codes, language],
  );

/** Finds the path of a maze that shows its names, as a player with an atlas would. */
export async function findPath(page) {
  const codes = [...borders.keys()];
  const known = await namesOf(page, codes);
  const grid = (await namesShown(page)).map((name) => codes[known.indexOf(name)]);
  const size = Math.sqrt(grid.length);
  const beside = (a, b) => Math.abs((a % size) - (b % size)) + Math.abs(Math.floor(a / size) - Math.floor(b / size));
  const path = [0];
  while (path.at(-1) !== grid.length - 1) {
    const here = path.at(-1);
    const next = grid.findIndex(
      (code, cell) => beside(here, cell) === 1 && !path.includes(cell) && borders.get(grid[here])?.includes(code),
    );
    if (next < 0) throw new Error(`no way on from cell ${here} in ${grid.join(" ")}`);
    path.push(next);
  }
  return path;
}
