import { expect, test } from "./support/fixtures.js";
import { mouse } from "./support/hands.js";
import { crowd } from "./support/party.js";
import { knownBoard } from "./support/puzzles.js";
import {
  button,
  cell,
  cellsWith,
  choose,
  enter,
  hostRoom,
  playChallenge,
  race,
  startRace,
  takeHint,
} from "./support/screens.js";

const note = (page) => page.locator(".note");
const colour = (page, n) => cell(page, n).evaluate((el) => getComputedStyle(el).backgroundColor);

test("a hint lights a safe cell and the clues that prove it, until the cell is opened", async ({ person }) => {
  const [page, board] = [await person("Ada"), knownBoard()];
  await playChallenge(page, board);
  await takeHint(page);
  await expect(note(page)).toContainText("The green cell is safe");
  const [hinted, because] = [await cellsWith(page, ".hinted"), await cellsWith(page, ".because")];
  expect(hinted.map(board.isMine)).toEqual([false]);
  expect(because.length).toBeGreaterThan(0);
  expect(because.filter((n) => !board.opening.has(n) || board.clue(n) === 0)).toEqual([]);
  expect(await colour(page, hinted[0])).not.toBe(await colour(page, board.mines[0]));
  expect(await colour(page, because[0])).not.toBe(await colour(page, board.start));
  await mouse.open(page, hinted[0]);
  await expect(page.locator(".hinted, .because")).toHaveCount(0);
});

test("a hint stays true beside wrong flags", async ({ person }) => {
  const [page, board] = [await person("Ada"), knownBoard()];
  const touching = board.lone.filter((n) => board.around(n).some((other) => board.opening.has(other)));
  await playChallenge(page, board);
  for (const n of touching) await mouse.mark(page, n);
  await page.keyboard.press("h");
  await button(page, "Take the hint").click();
  await expect(note(page)).toContainText("The green cell is safe");
  expect(touching).toContain((await cellsWith(page, ".hinted"))[0]);
});

// 0 0 1 # #
// 0 1 2 * #
// 0 1 * 2 1
// 0 1 1 1 0
// 0 0 0 0 0
test("a hint finds a move that only the mine total proves", async ({ person }) => {
  const [page, board] = [await person("Ada"), knownBoard("--width 5 --height 5 --mines 2", 110)];
  await playChallenge(page, board);
  await takeHint(page);
  await expect(note(page)).toContainText("the mines that remain must all be elsewhere. Mines in all: 2.");
  expect((await cellsWith(page, ".hinted")).map(board.isMine)).toEqual([false]);
});

// 0 0 0 1 *
// 0 0 1 3 #
// 0 0 1 * *
// 0 0 1 2 2
// 0 0 0 0 0
test("a hint admits a real 50/50, and offers a guess with its odds", async ({ person }) => {
  const page = await person("Ada");
  await playChallenge(page, knownBoard("--width 5 --height 5 --mines 3", 50));
  await takeHint(page);
  await expect(note(page)).toHaveText(/^No cell can be proved safe.*best guess: a 50% chance of a mine/);
  expect(await cellsWith(page, ".hinted")).toEqual([]);
  expect([[4], [9]]).toContainEqual(await cellsWith(page, ".guessed"));
});

test("a race has no hints unless the room allows them", async ({ person }) => {
  const [ada, lin, board] = [await person("Ada"), await person("Lin"), knownBoard()];
  await race(board, ada, lin);
  await expect(button(lin, "Flag mode")).toBeVisible();
  await expect(button(lin, "Hint")).toBeHidden();

  for (const page of [ada, lin]) await mouse.open(page, board.mines[0]);
  await expect(button(ada, "Rematch")).toBeVisible();
  await enter(lin, await hostRoom(ada, board));
  await choose(ada, "Allow hints");
  await startRace(ada, [lin]);
  await takeHint(lin);
  await expect(lin.locator(".hinted")).toHaveCount(1);
});

test("hints that are allowed just before “go” are offered in that round", async ({ person }) => {
  const [lin, [host]] = [await person("Lin"), await crowd(await person(""), 1)];
  const settings = { game: "mines", countdownMs: 0 };
  await enter(lin, `r/${await host.ask({ type: "create", settings })}`);
  await lin.waitForLoadState("networkidle"); // so that "go" waits for no file
  await Promise.all([
    host.ask({ type: "configure", settings: { ...settings, hints: true } }),
    host.ask({ type: "start" }),
  ]);
  await expect(button(lin, "Hint")).toBeVisible();
});
