import { namesOf } from "./support/atlas.js";
import { expect, test } from "./support/fixtures.js";
import { keyboard, mouse } from "./support/hands.js";
import { knownBoard, knownMaze } from "./support/puzzles.js";
import { button, cell, playChallenge, race, verdict } from "./support/screens.js";

test("a screen reader is told of the start, each move and a rival's end", async ({ person }) => {
  const [ada, lin, board] = [await person("Ada"), await person("Lin"), knownBoard()];
  const told = ada.locator("[aria-live=polite]");
  await race(board, ada, lin);
  await expect(told).toHaveText("Go!");
  await expect(ada.getByRole("grid", { name: "Minefield" })).toBeFocused();
  await keyboard.open(ada, board.lone[0]);
  await expect(told).toHaveText(String(board.clue(board.lone[0])));
  await keyboard.mark(ada, board.mines[0]);
  await expect(told).toHaveText("Flag");
  await expect(cell(ada, board.mines[0])).toHaveAccessibleName("Flag");
  await mouse.open(lin, board.mines[0]);
  await expect(told).toHaveText(/^Lin: Out/);
  await keyboard.open(ada, board.mines[1]);
  await expect(verdict(ada).getByRole("status").first()).toContainText("You opened a mine.");
});

test("a maze's hidden names are hidden from a screen reader, which is told of Show names", async ({ person }) => {
  const [page, maze] = [await person("Ada"), knownMaze()];
  const grid = page.getByRole("grid", { name: "Maze" });
  await playChallenge(page, maze);
  await expect(grid).toHaveAccessibleDescription(/turn on Show names/);
  await page.keyboard.press("ArrowRight");
  await expect(grid).toHaveAttribute("aria-activedescendant", "cell-1");
  await expect(cell(page, 1)).toHaveAccessibleName("Unnamed flag");
  const names = await namesOf(page, maze.grid.slice(1, -1));
  const markup = await page.content();
  expect(names.filter((name) => markup.includes(name))).toEqual([]);
  await page.keyboard.press("Enter");
  await expect(cell(page, 1)).toHaveAccessibleName("Mozambique");
  await expect(page.getByRole("status").filter({ hasText: "land border with Mozambique?" })).toBeVisible();
});

test("sounds and vibration turn off, each by itself, and stay off", async ({ person }) => {
  const [page, board] = [await person("Ada", { hasTouch: true, sound: true }), knownBoard()];
  await page.addInitScript(() => {
    window.felt = new Set();
    OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => window.felt.add("sound");
    navigator.vibrate = () => window.felt.add("vibration");
  });
  async function hitMine() {
    await playChallenge(page, board);
    await mouse.open(page, board.mines[0]);
    await expect(verdict(page)).toContainText("You opened a mine.");
    return page.evaluate(() => [...window.felt].sort());
  }
  async function turnOff(name) {
    await button(page, "Settings").click();
    await page.getByRole("switch", { name }).uncheck();
  }
  expect(await hitMine()).toEqual(["sound", "vibration"]);
  await turnOff("Sounds");
  expect(await hitMine()).toEqual(["vibration"]);
  await turnOff("Vibration");
  expect(await hitMine()).toEqual([]);
});

test("motion follows the system's setting", async ({ person }) => {
  const [page, board] = [await person("Ada"), knownBoard()];
  await playChallenge(page, board);
  await mouse.open(page, board.mines[0]);
  await expect(verdict(page)).toHaveCSS("animation-name", "none");
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await expect(verdict(page)).not.toHaveCSS("animation-name", "none");
});
