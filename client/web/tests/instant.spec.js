// A solo restart shows its board before the server has begun the round.

import { expect, test } from "./support/fixtures.js";
import { goBetween } from "./support/go-between.js";
import { mouse } from "./support/hands.js";
import { startProxy } from "./support/proxy.js";
import { knownBoard } from "./support/puzzles.js";
import { button, cell, connection, expectFaces, faces, filmBoard, playChallenge, toast } from "./support/screens.js";
import { answered } from "./support/wiretap.js";

const [CLOSED, ROUND_TRIP_MS] = ["#".repeat(81), 150];
const closedBut = (n, face) => CLOSED.slice(0, n) + face + CLOSED.slice(n + 1);
const moves = (page) => page.evaluate(() => window.wiretap.moves.map(({ round, n, cell }) => [round, n, cell]));

const far = test.extend({
  gateway: async ({ server }, use) => {
    const proxy = await startProxy(server.url, "/", ROUND_TRIP_MS);
    await use(proxy);
    await proxy.stop();
  },
});

async function begin(person, gateway) {
  const [page, board] = [await person("Ada", { baseURL: gateway.url }), knownBoard()];
  await playChallenge(page, board);
  return { page, board };
}

far(
  "the fresh board shows and takes clicks before any answer, even to the last round's moves",
  async ({ person, gateway }) => {
    const { page, board } = await begin(person, gateway);
    // The second move's answer says that move 1 is on disk, which must not be taken for the next round's move 1.
    await mouse.mark(page, board.mines[1]);
    await page.waitForTimeout(1200);
    gateway.holdReplies();
    await mouse.mark(page, board.mines[0]);
    await page.keyboard.press("ArrowLeft");
    const film = await filmBoard(page);
    await button(page, "New game").click();
    expect(await faces(page)).toBe(CLOSED);
    await expect(page.getByRole("grid")).toBeFocused();
    await expect(page.getByRole("grid")).toHaveAttribute("aria-activedescendant", "cell-40");
    await expect(page.locator("#announcements")).not.toContainText("opened");
    await mouse.open(page, 40);
    expect(await moves(page)).toEqual([
      [1, 1, board.mines[1]],
      [1, 2, board.mines[0]],
      [2, 1, 40],
    ]);
    gateway.releaseReplies();
    await expect(cell(page, 40)).toHaveAttribute("data-face", "0");
    expect((await film()).slice(1, 4)).toEqual([CLOSED, closedBut(40, "o"), expect.stringMatching(/^.{40}0/)]);
    expect(await moves(page)).toHaveLength(3);
  },
);

far("a double tap starts one game, and a restart after a click starts another", async ({ person, gateway }) => {
  const { page } = await begin(person, gateway);
  gateway.holdReplies();
  await button(page, "New game").dblclick();
  await mouse.mark(page, 3);
  await page.keyboard.press("F2");
  expect(await faces(page)).toBe(CLOSED);
  await mouse.mark(page, 5);
  expect(await moves(page)).toEqual([
    [2, 1, 3],
    [3, 1, 5],
  ]);
  gateway.releaseReplies();
  await answered(page);
  await page.reload();
  await expectFaces(page, closedBut(5, "F"));
});

far("a refused restart brings the game back, and it goes on", async ({ person, gateway }) => {
  const [page, board] = [await person("Ada", { baseURL: gateway.url }), knownBoard()];
  const between = await goBetween(page);
  await playChallenge(page, board);
  await mouse.mark(page, board.mines[0]);
  await expect.poll(() => between.sent("move")).toHaveLength(1);
  await answered(page);
  between.keepBack = ({ type }) => type === "start";
  await button(page, "New game").click();
  expect(await faces(page)).toBe(CLOSED);
  await mouse.open(page, board.mines[1]);
  await expect.poll(() => between.sent("move")).toHaveLength(2);
  between.refuse(between.sent("start")[0], "rate_limited");
  await expect(toast(page)).toHaveCount(1);
  await mouse.open(page, board.lone[0]);
  await expectFaces(page, board.faces([board.lone[0]], { [board.mines[0]]: "F" }));
});

far("a restart that is lost with the connection brings the game back", async ({ person, gateway }) => {
  const { page, board } = await begin(person, gateway);
  gateway.holdRequests();
  await button(page, "New game").click();
  expect(await faces(page)).toBe(CLOSED);
  gateway.goDown();
  await expect(connection(page)).toHaveText("Reconnecting");
  gateway.comeUp();
  await mouse.open(page, board.lone[0]);
  await answered(page);
  await expectFaces(page, board.faces([board.lone[0]]));
});
