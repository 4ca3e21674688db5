import { expect, test } from "./support/fixtures.js";
import { mouse, openAll } from "./support/hands.js";
import { knownBoard } from "./support/puzzles.js";
import { button, cell, download, faces, heading, link, playChallenge, upload } from "./support/screens.js";

test("a finished board is saved as MBF, and the file plays as the same board", async ({ person }) => {
  const [page, board] = [await person("Ada"), knownBoard()];
  await playChallenge(page, board);
  await mouse.open(page, board.mines[0]);
  const file = await download(link(page, "Save as MBF"));
  expect(file.name).toMatch(/\.mbf$/);
  expect([...file.bytes]).toEqual([9, 9, 0, 10, ...board.mines.flatMap((n) => [n % 9, Math.floor(n / 9)])]);

  await button(page, "Leave").click();
  await upload(page, file.bytes);
  await button(page, "Play now").click();
  await cell(page, 0).waitFor();
  const closed = [...(await faces(page))].flatMap((face, n) => (face === "#" && !board.isMine(n) ? [n] : []));
  await openAll(mouse, page, closed);
  await expect(heading(page, "Solved!")).toBeVisible();
  expect((await download(link(page, "Save as MBF"))).bytes).toEqual(file.bytes);
});

test("a file that is no board gets a message that names the fault", async ({ person }) => {
  const page = await person("Ada");
  await page.goto("");
  for (const [bytes, fault] of [
    [[], "not an MBF file, or it is cut short"],
    [[9, 9, 0, 1, 9, 0], "One of its mines lies off the board."],
    [[9, 9, 0, 2, 1, 1], "not an MBF file, or it is cut short"],
    [[9, 9, 0, 2, 1, 1, 1, 1], "Two of its mines are on one cell."],
    [[2, 9, 0, 1, 0, 0], "5 to 100"],
    [Array(200_000).fill(0), "far too large"],
  ]) {
    await upload(page, bytes);
    await expect(page.locator(".toast").last()).toContainText(fault);
  }
});
