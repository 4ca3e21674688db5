import { expect, test } from "./support/fixtures.js";
import { mouse, openAll, walk } from "./support/hands.js";
import { all, knownBoard, knownMaze } from "./support/puzzles.js";
import { cellsWith, choose, expectFaces, faces, gauge, heading, hostRoom, startRace } from "./support/screens.js";
import { answered } from "./support/wiretap.js";

const ice = (page) => page.locator(".ice");
const thaw = (page) => page.locator(".ice:empty").waitFor({ state: "attached" });

async function raceWithPenalty(page, puzzle) {
  await hostRoom(page, puzzle);
  await choose(page, "Freezes you");
  await startRace(page, []);
}

test("a mine freezes a racer for five seconds, counts as a flag, and the next freezes longer", async ({ person }) => {
  const [page, board] = [await person("Ada"), knownBoard()];
  const [[first, second], [safe]] = [board.mines, board.lone];
  await raceWithPenalty(page, board);
  const hitAt = Date.now();
  await mouse.open(page, first);
  await expect(ice(page)).toHaveText(/Frozen: [1-5]\ss/);
  await mouse.open(page, safe);
  await answered(page);
  expect(await faces(page)).toBe(board.faces([], { [first]: "*" }));
  await expect(gauge(page, "mines")).toHaveText("9");

  await thaw(page);
  expect(Date.now() - hitAt).toBeGreaterThan(4900);
  await openAll(mouse, page, [safe, second]);
  await expectFaces(page, board.faces([safe], all([first, second], "*")));
  await expect(ice(page)).toHaveText(/Frozen: ([6-9]|10)\ss/);
});

test("a frozen racer stays where they stood in the maze, and can still finish", async ({ person }) => {
  const [page, maze] = [await person("Ada"), knownMaze()];
  await raceWithPenalty(page, maze);
  await mouse.step(page, maze.mine);
  await expect(ice(page)).toContainText("Frozen");
  await expect(page.locator(".note")).toHaveText("Tanzania and South Africa do not touch.");
  await mouse.step(page, maze.path[1]);
  await answered(page);
  expect(await cellsWith(page, ".walked")).toEqual([0]);

  await thaw(page);
  await walk(mouse, page, maze.path.slice(1));
  await expect(heading(page, "Solved!")).toBeVisible();
});
