// A slow or broken network, played by the proxy.

import { expect, test } from "./support/fixtures.js";
import { middleOf, mouse, openAll, walk } from "./support/hands.js";
import { knownBoard, knownMaze } from "./support/puzzles.js";
import {
  cellsWith,
  clockSeconds,
  connection,
  enter,
  expectFaces,
  faces,
  gauge,
  hostRoom,
  lane,
  playChallenge,
  progressOf,
  sorted,
  startRace,
} from "./support/screens.js";
import { answered, movesSent } from "./support/wiretap.js";

/** Ada races through the proxy. Sam, connected directly, sees her board as the server has it. */
async function watchedRace(person, gateway, server, puzzle) {
  const [ada, sam] = [await person("Ada", { baseURL: gateway.url }), await person("Sam")];
  await enter(sam, (await hostRoom(ada, puzzle)).replace(gateway.url, server.url), "Watch");
  await startRace(ada, []);
  return [ada, sam];
}

test("cells press and marks show before the reply, and no move waits for one", async ({ person, gateway, server }) => {
  const board = knownBoard();
  const [ada, sam] = await watchedRace(person, gateway, server, board);
  const [[a, b], [mine]] = [board.lone, board.mines];
  gateway.holdReplies();
  await ada.mouse.move(...(await middleOf(ada, a)));
  await ada.mouse.down();
  expect(await cellsWith(ada, ".pressed")).toEqual([a]);
  await ada.mouse.up();
  await mouse.mark(ada, mine);
  await mouse.open(ada, b);

  await expectFaces(sam, board.faces([a, b], { [mine]: "F" }));
  expect(await faces(ada)).toBe(board.faces([a, b], { [mine]: "F" }));
  await expect(gauge(ada, "mines")).toHaveText("9");
  gateway.releaseReplies();
  await expectFaces(ada, board.faces([a, b], { [mine]: "F" }));
});

test("steps in the maze do not wait for replies", async ({ person, gateway, server }) => {
  const maze = knownMaze();
  const [ada, sam] = await watchedRace(person, gateway, server, maze);
  gateway.holdReplies();
  await walk(mouse, ada, maze.path.slice(1, 4));
  await expect.poll(() => cellsWith(sam, ".walked")).toEqual(sorted(maze.path.slice(0, 4)));
  expect(await cellsWith(ada, ".ahead")).toEqual(sorted(maze.path.slice(1, 4)));
  gateway.releaseReplies();
  await expect(gauge(ada, "steps")).toHaveText("3/10");
});

test("only the cells that change are redrawn", async ({ person }) => {
  const [page, board] = [await person("Ada"), knownBoard("--level expert")];
  const [[safe], [mine]] = [board.lone, board.mines];
  await playChallenge(page, board);
  const touched = await page.evaluateHandle(() => {
    const touched = new Set();
    const grid = document.querySelector(".minefield");
    const note = ({ target }) => touched.add(Number((target.closest ? target : target.parentElement).dataset.cell));
    const observer = new MutationObserver((records) => records.forEach(note));
    const everything = { subtree: true, childList: true, characterData: true, attributes: true };
    for (const row of grid.children) observer.observe(row, everything);
    observer.observe(grid, { childList: true });
    return touched;
  });
  await mouse.open(page, safe);
  await mouse.mark(page, mine);
  await answered(page);
  expect(await faces(page)).toBe(board.faces([safe], { [mine]: "F" }));
  expect(await touched.evaluate((cells) => [...cells])).toEqual([safe, mine]);
});

const mishaps = {
  "a dropped network": async (page, gateway, meanwhile) => {
    gateway.goDown();
    await expect(connection(page)).toHaveText("Reconnecting");
    await expect(page.getByRole("alert").filter({ hasText: "Connection lost." })).toBeVisible();
    await meanwhile();
    gateway.comeUp();
  },
  "a reload": async (page, _gateway, meanwhile) => {
    await meanwhile();
    await page.reload();
  },
};

for (const [name, suffer] of Object.entries(mishaps)) {
  test(`${name} with unanswered moves loses none and doubles none`, async ({ person, gateway, server }) => {
    const board = knownBoard();
    const [ada, sam] = await watchedRace(person, gateway, server, board);
    const [[a, b, c, d], [mine, other]] = [board.lone, board.mines];

    // The server takes these two, and its replies are lost.
    gateway.holdReplies();
    await mouse.mark(ada, mine);
    await mouse.open(ada, a);
    await expectFaces(sam, board.faces([a], { [mine]: "F" }));
    // These never reach it.
    gateway.holdRequests();
    await mouse.mark(ada, other);
    await mouse.mark(ada, other);
    await mouse.open(ada, b);
    await suffer(ada, gateway, () => mouse.open(ada, c));

    const marks = { [mine]: "F", [other]: "?" };
    await expect(connection(ada)).toHaveAttribute("data-state", "online");
    await expect(ada.locator(".trouble")).toBeHidden();
    for (const page of [ada, sam]) await expectFaces(page, board.faces([a, b, c], marks));
    // Marks and reveals look the same when doubled; the server's count of moves does not.
    await mouse.open(ada, d);
    await expectFaces(sam, board.faces([a, b, c, d], marks));
    expect(await ada.evaluate(() => window.wiretap.moves.at(-1).n)).toBe(7);
    await expect(ada.locator(".toast")).toHaveCount(0);
  });
}

test("a phone that wakes with a dead socket gets its seat, board and clock back", async ({
  person,
  gateway,
  server,
}) => {
  const board = knownBoard();
  const [ada, sam] = await watchedRace(person, gateway, server, board);
  const clicks = board.lone.slice(0, 2);
  await openAll(mouse, ada, clicks.slice(0, 1));
  await answered(ada);
  gateway.silence();
  await expect(lane(sam, "Ada")).toContainText("Away");
  const before = await progressOf(sam, "Ada");

  // Whatever its own clock did meanwhile, the server's is the one to show.
  await ada.evaluate(() => {
    const { now } = Date;
    Date.now = () => now() + 90_000;
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await openAll(mouse, ada, clicks.slice(1));
  await expectFaces(ada, board.faces(clicks));
  await expect(lane(sam, "Ada")).not.toContainText("Away");
  await expect.poll(async () => Math.abs((await clockSeconds(ada)) - (await clockSeconds(sam)))).toBeLessThanOrEqual(1);
  await expect.poll(() => progressOf(sam, "Ada")).toBeGreaterThan(before);
  expect(await movesSent(ada), "the second move is sent again").toEqual(
    [...clicks, clicks[1]].map((n) => `reveal ${n}`),
  );
});
