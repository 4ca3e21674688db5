// What a spectator sees of moves that come a tick's worth at a time.

import { expect, test } from "./support/fixtures.js";
import { goBetween } from "./support/go-between.js";
import { crowd } from "./support/party.js";
import { knownBoard } from "./support/puzzles.js";
import { cell, enter, expectFaces, lane } from "./support/screens.js";

async function watch(person, page, board, count) {
  const racers = await crowd(await person(""), count);
  const settings = { challenge: board.challenge, watch: "live", countdownMs: 0 };
  const code = await racers[0].ask({ type: "create", settings });
  for (const rival of racers.slice(1)) await rival.ask({ type: "join", code });
  await enter(page, `w/${code}`, "Watch");
  await racers[0].ask({ type: "start" });
  return racers;
}

test("two clicks of one tick land in separate frames, in order", async ({ person }) => {
  const [page, board] = [await person("Eve"), knownBoard()];
  const [first, second] = board.lone;
  const between = await goBetween(page);
  const [moved, known] = [[], {}];
  between.edit = (message) => {
    if (message.type === "started") Object.assign(known, message);
    if (message.type !== "moved") return message;
    moved.push(message);
    return { type: "pong" };
  };
  await page.clock.install();
  const [racer] = await watch(person, page, board, 1);
  await expectFaces(page, board.faces());
  await racer.ask({ type: "move", round: 1, n: 1, action: "reveal", cell: first });
  await expect.poll(() => moved.length).toBe(1);
  await racer.ask({ type: "move", round: 1, n: 2, action: "reveal", cell: second });
  await expect.poll(() => moved.length).toBe(2);

  // With the page's clock in the test's hands, the server's two moves come in one frame, timed 100 ms apart.
  await page.clock.pauseAt(Date.now() + 1000);
  const now = (await page.evaluate(() => Date.now())) - known.startsAt;
  const film = await page.evaluateHandle(() => {
    const frames = [];
    (function note() {
      frames.push([...document.querySelectorAll("[data-face]")].map(({ dataset }) => dataset.face).join(""));
      requestAnimationFrame(note);
    })();
    return frames;
  });
  const timed = moved.map((message, i) => ({ ...message, at: now - 100 + 100 * i }));
  between.say([{ type: "site", name: "Heard" }, ...timed]);
  await expect(page.locator(".brand")).toHaveText("Heard");
  await page.clock.runFor(400);
  await expect(cell(page, second)).toHaveAttribute("data-face", String(board.clue(second)));
  expect([...new Set(await film.jsonValue())]).toEqual(
    [[], [first], [first, second]].map((cells) => board.faces(cells)),
  );
});

test("each move reaches its racer's small board and bar", async ({ person }) => {
  const [page, board] = [await person("Eve"), knownBoard()];
  const [racer] = await watch(person, page, board, 2);
  const own = lane(page, racer.name);
  /** Whether the canvas is light, as an open cell is, near that cell's corner. */
  const isOpen = (n) =>
    own.locator("canvas").evaluate((canvas, n) => {
      const [x, y] = [n % 9, Math.floor(n / 9)].map((place) => ((place + 0.15) * canvas.width) / 9);
      return canvas.getContext("2d").getImageData(x, y, 1, 1).data[0] > 200;
    }, n);
  await expect.poll(() => isOpen(board.start)).toBe(true);
  for (const [i, n] of board.lone.slice(0, 3).entries()) {
    const before = await own.locator(".state").textContent();
    expect(await isOpen(n)).toBe(false);
    await racer.ask({ type: "move", round: 1, n: i + 1, action: "reveal", cell: n });
    await expect.poll(() => isOpen(n)).toBe(true);
    await expect(own.locator(".state")).not.toHaveText(before);
  }
});
