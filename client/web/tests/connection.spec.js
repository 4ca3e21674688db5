// The page while its server is away. outage.spec.js has what becomes of the moves.

import { expect, test } from "./support/fixtures.js";
import { knownBoard } from "./support/puzzles.js";
import { clockSeconds, connection, gauge, playChallenge, sorted } from "./support/screens.js";

for (const [away, refuse] of [
  ["cannot be reached", (route) => route.abort()],
  ["is behind a proxy that answers 502", (route) => route.fulfill({ status: 502, body: "Bad Gateway" })],
]) {
  test(`while the server ${away}, no socket is opened until /healthz answers`, async ({ person, gateway }) => {
    const page = await person("Ada");
    let [sockets, probes] = [0, 0];
    page.on("websocket", () => sockets++);
    await page.goto(gateway.url);
    await expect(connection(page)).toHaveAttribute("data-state", "online");
    await expect(connection(page)).toBeHidden();
    await page.route("**/healthz", (route) => refuse(route).then(() => probes++));
    gateway.goDown();
    await expect.poll(() => probes, { intervals: [100] }).toBeGreaterThanOrEqual(4);
    await expect(connection(page)).toHaveText("Reconnecting");
    await expect(connection(page)).toBeVisible();
    expect(sockets).toBe(1);

    gateway.comeUp();
    await page.unroute("**/healthz");
    await expect(connection(page)).toHaveAttribute("data-state", "online");
    await expect(connection(page)).toBeHidden();
    expect(sockets).toBe(2);
  });
}

/** Runs in the page: lists every reading of the clock from now on, in seconds. */
function filmClock() {
  const readings = [];
  new MutationObserver(() => {
    const [minutes, seconds] = document.querySelector("[data-gauge=time]").textContent.split(":").map(Number);
    if (readings.at(-1) !== minutes * 60 + seconds) readings.push(minutes * 60 + seconds);
  }).observe(document.body, { subtree: true, childList: true, characterData: true });
  return readings;
}

for (const signal of ["SIGTERM", "SIGKILL"]) {
  test(`after ${signal} the clock stands, and never goes back`, { tag: "@slow" }, async ({ person, ownServer }) => {
    const page = await person("Ada", { baseURL: ownServer.url });
    const reach = (seconds) =>
      expect.poll(() => clockSeconds(page), { intervals: [50] }).toBeGreaterThanOrEqual(seconds);
    await playChallenge(page, knownBoard());
    const film = await page.evaluateHandle(filmClock);
    await reach(2);
    await ownServer.restart(signal, async () => {
      await expect(connection(page)).toHaveText("Reconnecting");
      const stood = await gauge(page, "time").textContent();
      await page.waitForTimeout(2200); // time is the subject here
      expect(await gauge(page, "time").textContent()).toBe(stood);
    });
    await reach((await clockSeconds(page)) + 2);
    const readings = await film.jsonValue();
    expect(readings.length).toBeGreaterThan(2);
    expect(readings).toEqual(sorted(readings));
  });
}
