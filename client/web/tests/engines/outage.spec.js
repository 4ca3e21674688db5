import { setTimeout as sleep } from "node:timers/promises";
import { knownBoard } from "../support/puzzles.js";
import { firefox } from "./drivers/firefox.js";
import { expect, test } from "./fixtures.js";
import { clickCell, expectFaces, playChallenge, waitFor } from "./player.js";

const [OUTAGE, BACK_WITHIN] = [100_000, 7000];
/** Longer than Firefox ever holds a socket back, so that a failure can say how late the page was. */
const LONGEST_WAIT = 75_000;

/** Runs in the page: lists every state that the connection shows from now on. */
function recordStates() {
  window.states = [];
  new MutationObserver(() => {
    const state = document.querySelector(".connection")?.dataset.state;
    if (state !== window.states.at(-1)) window.states.push(state);
  }).observe(document.body, { subtree: true, childList: true, attributeFilter: ["data-state"] });
}

// Firefox holds each new socket back for longer after every one that failed. A page that keeps
// opening sockets through an outage is then late, and may take the delay for a proxy that blocks it.
test("Firefox is back soon after a long outage", { tag: "@long" }, async ({ openTab, ownServer }) => {
  test.setTimeout(OUTAGE + LONGEST_WAIT + 60_000);
  const [tab, board] = [await openTab(firefox), knownBoard()];
  const [first, second] = board.lone;
  await playChallenge(tab, ownServer, board);
  await clickCell(tab, first);
  await expectFaces(tab, board.faces([first]));
  await tab.evaluate(recordStates);

  await ownServer.restart("SIGTERM", () => sleep(OUTAGE));
  const returnedAt = performance.now();
  await waitFor(tab, ".connection[data-state=online]", LONGEST_WAIT);
  const took = Math.round(performance.now() - returnedAt);
  const states = await tab.evaluate(() => window.states);
  expect.soft(took, "milliseconds from the server's return to the page's").toBeLessThanOrEqual(BACK_WITHIN);
  expect.soft(states, "the states shown").not.toContain("blocked");
  expect(states.length, "changes of state, which show that the outage was noticed").toBeGreaterThan(1);

  await waitFor(tab, ".arena.racing");
  await clickCell(tab, second);
  await expectFaces(tab, board.faces([first, second]));
});
