// Tests click as their author would. These click as real players did: the second button early, sliding, and fast.

import { expect, test } from "./support/fixtures.js";
import { startProxy } from "./support/proxy.js";
import { strokesOf, winningGames } from "./support/recorded.js";
import { heading, playChallenge } from "./support/screens.js";
import { answered } from "./support/wiretap.js";

const games = winningGames();
/** A game with more events than this is left to `make test-long`. */
const LONG_GAME = 550;
const OFF_THE_BOARD = [2, 300];
const BUTTON_BITS = { left: 1, right: 2, middle: 4 };

async function play(page, game, between) {
  await page.addInitScript(() => {
    localStorage["flagrace.questionMarks"] = "false";
  });
  await playChallenge(page, game);
  const middles = await page.locator("[data-cell]").evaluateAll((cells) =>
    cells.map((cell) => {
      const { x, y, width, height } = cell.getBoundingClientRect();
      return [x + width / 2, y + height / 2];
    }),
  );
  // Playwright's mouse looks for a drag at each move with a button down, and waits for a frame before each press.
  const session = await page.context().newCDPSession(page);
  const down = new Set();
  let at;
  for (const { event, cell } of game.events) {
    const [x, y] = middles[cell] ?? OFF_THE_BOARD;
    function send(type, button, clickCount) {
      const buttons = [...down].reduce((bits, held) => bits | BUTTON_BITS[held], 0);
      return session.send("Input.dispatchMouseEvent", { type, x, y, button, buttons, clickCount });
    }
    const sent = cell === at ? [] : [send("mouseMoved", [...down].at(-1) ?? "none", 0)];
    at = cell;
    for (const [button, pressed] of strokesOf(event, down)) {
      down[pressed ? "add" : "delete"](button);
      sent.push(send(pressed ? "mousePressed" : "mouseReleased", button, 1));
    }
    await Promise.all(sent);
    await between?.();
  }
  await expect(heading(page, "Solved!")).toBeVisible();
}

test.describe("a real player's win is a win", { tag: "@slow" }, () => {
  if (games.length === 0) test.skip("but the recorded games are not beside the repository", () => {});
  for (const game of games) {
    const details = { tag: game.events.length > LONG_GAME ? ["@long"] : [] };
    test(`${game.name}, with every move answered before the next`, details, async ({ person }) => {
      test.slow();
      const page = await person("Ada");
      await play(page, game, () => answered(page));
    });

    // With no pauses, so the hand is further ahead of the answers than its player's ever was.
    test(`${game.name}, at 150 ms from the server`, details, async ({ person, server }) => {
      test.slow();
      const line = await startProxy(server.url, "/", 150);
      try {
        await play(await person("Ada", { baseURL: line.url }), game);
      } finally {
        await line.stop();
      }
    });
  }
});
