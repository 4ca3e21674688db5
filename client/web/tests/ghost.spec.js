import { findPathByFlags } from "./support/atlas.js";
import { expect, PHONE, test } from "./support/fixtures.js";
import { loseMaze, mouse, solveMaze, walk } from "./support/hands.js";
import { knownMaze } from "./support/puzzles.js";
import {
  button,
  cell,
  challengeLink,
  lane,
  openOwnPage,
  playChallenge,
  race,
  statistic,
  verdict,
} from "./support/screens.js";

test("a slower run has its own heading and time, and races the maze's ghost again", async ({ person }) => {
  const [ada, lin, maze] = [await person("Ada"), await person("Lin", PHONE), knownMaze()];
  await playChallenge(ada, maze);
  await walk(mouse, ada, maze.path.slice(1));
  const ghostTime = await ada.locator(".final-time").textContent();
  await lin.goto((await challengeLink(ada)).href);
  await button(lin, "Play now").click();
  await expect(lane(lin, "Ghost of")).toHaveAttribute("data-status", "finished");
  await walk(mouse, lin, maze.path.slice(1));
  await expect(verdict(lin).getByRole("heading").first()).toHaveText("Solved!");
  await expect(verdict(lin)).toContainText(`was faster: ${ghostTime}`);
  await expect(lin.locator(".final-time")).not.toHaveText(ghostTime);

  await button(lin, "Race the ghost again").click();
  await expect(verdict(lin)).toBeHidden();
  await expect(lane(lin, "Ghost of")).toBeVisible();
});

test("a practice maze's link plays by its ghost's rules, also again, and the next game does not", async ({
  person,
}) => {
  const [ada, lin] = [await person("Ada"), await person("Lin", PHONE)];
  await ada.goto("atlas");
  await button(ada, "Practise: World").click();
  await cell(ada, 0).waitFor();
  const path = await findPathByFlags(ada);
  await solveMaze(ada, 0);
  await lin.goto((await challengeLink(ada)).href);
  await expect(lin.getByText("A mine only freezes you")).toBeVisible();
  for (const name of ["Play now", "Race the ghost again"]) {
    await button(lin, name).click();
    await expect(verdict(lin)).toBeHidden();
    await cell(lin, 0).waitFor();
    await mouse.step(lin, path[1] === 1 ? 5 : 1);
    await expect(lin.getByText(/^Frozen/).first()).toBeVisible();
    await expect(lin.getByText(/^Frozen/)).toHaveCount(0);
    await walk(mouse, lin, path.slice(1));
    await expect(lin.locator(".final-time")).toBeVisible();
  }
  await button(verdict(lin), "Again").click();
  await expect(verdict(lin)).toBeHidden();
  await loseMaze(lin);
  await expect(verdict(lin)).toContainText("Game over");
});

test("second place is a puzzle solved and no race won", async ({ person }) => {
  const [ada, lin, maze] = [await person("Ada"), await person("Lin", PHONE), knownMaze()];
  await race(maze, ada, lin);
  for (const page of [ada, lin]) await walk(mouse, page, maze.path.slice(1));
  await expect(statistic(ada, "Races won")).toHaveText("1 / 1");
  await expect(statistic(lin, "Races won")).toHaveText("0 / 1");
  await expect(statistic(lin, "Solved")).toHaveText("1 (100%)");
  await openOwnPage(lin);
  await expect(lin.locator('dt:text-is("Races won") + dd')).toHaveText("0 / 1");
});
