// The real server, stopped in mid-race and started again on its data.

import { cpSync } from "node:fs";
import { expect, PHONE, test } from "./support/fixtures.js";
import { goBetween } from "./support/go-between.js";
import { mouse, openAll, touch, walk } from "./support/hands.js";
import { knownBoard, knownMaze } from "./support/puzzles.js";
import {
  cellsWith,
  connection,
  enter,
  expectFaces,
  filmBoard,
  heading,
  lane,
  link,
  openOwnPage,
  playChallenge,
  race,
  rows,
  sorted,
  verdict,
} from "./support/screens.js";
import { answered } from "./support/wiretap.js";
import { english } from "./support/words.js";

const interruption = (page) => page.locator(".interruption:not(:empty)");

for (const signal of ["SIGKILL", "SIGTERM"]) {
  test(`after ${signal} a race goes on by itself, with every move, and is marked`, { tag: "@slow" }, async ({
    person,
    ownServer,
  }) => {
    const [baseURL, board] = [ownServer.url, knownBoard()];
    const [ada, lin] = [await person("Ada", { baseURL }), await person("Lin", { ...PHONE, baseURL })];
    const [sam, [mine]] = [await person("Sam"), board.mines];
    const [before, during, after] = [board.clicks.slice(0, 3), board.clicks.slice(3, 4), board.clicks.slice(4)];
    await enter(sam, await race({ ...board, live: true }, ada, lin), "Watch");
    await sam.getByRole("button", { name: "Enlarge the board of Ada" }).click();
    await expect(interruption(ada)).toHaveText(english["arena.exposed"]);
    await touch.open(lin, before[0]);
    await mouse.mark(ada, mine);
    await openAll(mouse, ada, before);
    await answered(ada);

    await ownServer.restart(signal, async () => {
      await expect(connection(ada)).toHaveText("Reconnecting");
      await openAll(mouse, ada, during);
      await ada.waitForTimeout(1000); // a planned stop that is shorter leaves no mark
    });
    for (const page of [ada, lin, sam]) await expect(interruption(page)).toHaveText(english["arena.interrupted"]);
    for (const page of [ada, sam]) await expectFaces(page, board.faces([...before, ...during], { [mine]: "F" }));
    await expectFaces(lin, board.faces([before[0]]));

    await openAll(mouse, ada, after);
    await touch.open(lin, mine);
    await expect(heading(ada, "You win!")).toBeVisible();
    expect(await ada.evaluate(() => window.wiretap.moves.at(-1).n)).toBe(board.clicks.length + 1);
    for (const page of [ada, lin, sam]) {
      await expect(verdict(page)).toContainText(english["verdict.interrupted"]);
      await expect(page.locator(".toast")).toHaveCount(0);
    }
    await link(ada, "Replay").click();
    await expect(ada.locator(".replay .interruption")).toHaveText(english["verdict.interrupted"]);
    await openOwnPage(ada);
    await expect(rows(ada)).toHaveText([/no\. 1 of 2.*Interrupted/]);
  });
}

test("a finish that never reached the disk is played again, behind a board that stays still", { tag: "@slow" }, async ({
  person,
  ownServer,
}) => {
  const [baseURL, board] = [ownServer.url, knownBoard()];
  const [ada, lin] = [await person("Ada", { baseURL }), await person("Lin", { baseURL })];
  const between = await goBetween(ada);
  between.edit = (message) => (message.type === "moved" ? { ...message, durable: 0 } : message);
  await race(board, ada, lin);
  // Putting this copy back loses all that follows it.
  const copy = test.info().outputPath("data");
  await ownServer.restart("SIGTERM", async () => {
    cpSync(ownServer.data, copy, { recursive: true });
    await ada.waitForTimeout(1000); // long enough to leave the mark that says the page is back
  });
  await expect(interruption(ada)).toBeVisible();
  await openAll(mouse, ada, board.clicks);
  await expect(verdict(ada)).toContainText("The others are still racing.");

  const film = await filmBoard(ada);
  await ownServer.restart("SIGKILL", () => cpSync(copy, ownServer.data, { recursive: true }));
  await expect.poll(() => between.sent("move")).toHaveLength(2 * board.clicks.length);
  await lin.reload();
  await expect(lane(lin, "Ada")).toHaveAttribute("data-status", "finished");
  expect(await film()).toEqual([board.faces(board.clicks)]);
  await mouse.open(lin, board.mines[0]);
  await expect(heading(ada, "You win!")).toBeVisible();
});

test("a page that is reloaded after a crash is back in its solo maze", async ({ person, ownServer }) => {
  const [page, maze] = [await person("Ada", { baseURL: ownServer.url }), knownMaze()];
  await playChallenge(page, maze);
  const address = page.url();
  await walk(mouse, page, maze.path.slice(1, 5));
  await answered(page);
  await ownServer.restart("SIGKILL", () => page.goto("about:blank"));
  await page.goto(address);
  await expect.poll(() => cellsWith(page, ".walked")).toEqual(sorted(maze.path.slice(0, 5)));
  await walk(mouse, page, maze.path.slice(5));
  await expect(heading(page, "Solved!")).toBeVisible();
  await expect(verdict(page)).toContainText(english["verdict.interrupted"]);
});
