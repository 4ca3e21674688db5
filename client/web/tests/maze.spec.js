import { findPath, namesOf, namesShown } from "./support/atlas.js";
import { expect, PHONE, test } from "./support/fixtures.js";
import { keyboard, mouse, touch, walk } from "./support/hands.js";
import { knownMaze } from "./support/puzzles.js";
import {
  button,
  cell,
  cellsWith,
  chooseGame,
  closeSheet,
  gauge,
  heading,
  openChip,
  playChallenge,
  race,
  sheet,
  sorted,
  verdict,
} from "./support/screens.js";
import { movesSent } from "./support/wiretap.js";

const only = (names, cells) => names.map((name, n) => (cells.includes(n) ? name : ""));

test("every flag is a picture of its own that loads", async ({ person }) => {
  const page = await person("Ada");
  await playChallenge(page, knownMaze());
  const pixels = await page.locator("[data-cell] img").evaluateAll(async (images) => {
    await Promise.all(images.map((image) => image.decode()));
    return images.map((image) => {
      const pen = new OffscreenCanvas(16, 12).getContext("2d");
      pen.drawImage(image, 0, 0, 16, 12);
      return pen.getImageData(0, 0, 16, 12).data.join();
    });
  });
  expect(new Set(pixels).size).toBe(16);
});

test("a name is hidden until its flag is stepped on, and the trail follows", async ({ person }) => {
  const [page, maze] = [await person("Ada"), knownMaze()];
  await playChallenge(page, maze);
  const names = await namesOf(page, maze.grid);
  expect(await namesShown(page)).toEqual(only(names, [0]));
  const walked = maze.path.slice(0, 4);
  await walk(mouse, page, walked.slice(1));
  await expect(gauge(page, "steps")).toHaveText("3/10");
  expect(await namesShown(page)).toEqual(only(names, walked));
  const html = await page.content();
  expect(only(names, walked).join()).toBe(names.map((name) => (html.includes(name) ? name : "")).join());
  expect(await cellsWith(page, ".walked")).toEqual(sorted(walked));
  expect(await cellsWith(page, ".here")).toEqual([6]);
  expect(await cellsWith(page, '[data-from="left"]')).toEqual([1, 6]);
  expect(await cellsWith(page, '[data-from="up"]')).toEqual([5]);
});

test("only a neighbour that has not been walked can be stepped on", async ({ person }) => {
  const page = await person("Ada");
  await playChallenge(page, knownMaze());
  await walk(mouse, page, [15, 5, 0, 1, 0, 1, 4]);
  expect(await movesSent(page)).toEqual(["step 1"]);
});

test("the arrows only choose, and Enter steps", async ({ person }) => {
  const page = await person("Ada");
  await playChallenge(page, knownMaze());
  for (const [key, chosen] of [
    ["Enter", []],
    ["ArrowDown", [4]],
    ["ArrowUp", []],
    ["Enter", []],
    ["ArrowRight", [1]],
  ]) {
    await page.keyboard.press(key);
    expect(await cellsWith(page, ".chosen"), key).toEqual(chosen);
  }
  expect(await movesSent(page)).toEqual([]);
  await page.keyboard.press("Enter");
  await page.keyboard.press("Enter");
  await expect(cell(page, 1)).toHaveText("Mozambique");
  expect(await movesSent(page)).toEqual(["step 1"]);
});

test("a loss names both countries, and the path and all names wait for the end of the round", async ({ person }) => {
  const [ada, lin, maze] = [await person("Ada"), await person("Lin"), knownMaze()];
  await race(maze, ada, lin);
  const names = await namesOf(ada, maze.grid);
  await walk(keyboard, ada, [1, 2]);
  await expect(verdict(ada)).toContainText("Mozambique and Namibia do not touch.");
  expect(await namesShown(ada)).toEqual(only(names, [0, 1, 2]));
  expect(await cellsWith(ada, ".ahead")).toEqual([]);

  await mouse.step(lin, maze.mine);
  await expect(ada.locator(".note")).toHaveText(maze.path.map((n) => names[n]).join(" → "));
  expect(await namesShown(ada)).toEqual(names);
  expect(await cellsWith(ada, ":is(.walked, .ahead)")).toEqual(sorted(maze.path));
  expect(await cellsWith(ada, ".mine")).toEqual([2]);
});

test("Show names is off at first, and with it an atlas wins the largest maze on a phone", async ({ person }) => {
  const page = await person("Ada", PHONE);
  await page.goto("");
  await chooseGame(page, "Flag maze");
  await openChip(page);
  await expect(sheet(page).getByLabel("Show names")).not.toBeChecked();
  for (const label of ["Africa", "7×7", "Show names"]) await sheet(page).getByLabel(label).check();
  await closeSheet(page);
  await button(page, "Play").tap();
  await expect(page.locator("[data-cell] .place:not(:empty)")).toHaveCount(49);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  await walk(touch, page, (await findPath(page)).slice(1));
  await expect(heading(page, "Solved!")).toBeVisible();
});
