// Erase reaches what is still going on. records.spec.js has the results that were stored.

import { expect, test } from "./support/fixtures.js";
import { mouse, openAll } from "./support/hands.js";
import { say, TELEVISION } from "./support/party.js";
import { knownBoard } from "./support/puzzles.js";
import {
  button,
  closeSheet,
  enter,
  erase,
  goHome,
  hostRoom,
  link,
  openOwnPage,
  openSettings,
  playChallenge,
  rows,
  standings,
  startRace,
} from "./support/screens.js";
import { answered } from "./support/wiretap.js";

const NAME = "Adalind";

test("Erase ends a running game, which then reaches no table and no history", async ({ person, ownServer }) => {
  const [page, board] = [await person(NAME, { baseURL: ownServer.url }), knownBoard()];
  await playChallenge(page, board);
  const address = page.url();
  await mouse.open(page, board.lone[0]);
  await answered(page);
  await erase(page);
  await goHome(page);
  await openSettings(page);
  await expect(page.getByLabel("Your name")).not.toHaveValue(NAME);
  await closeSheet(page);
  await expect(page.locator(".seated")).toHaveCount(0);

  await page.goto(address);
  await expect(page.locator(".notice")).toBeVisible();
  // Another game would give up the first, if it were still there.
  const other = knownBoard("--level beginner", 3);
  await playChallenge(page, other);
  await mouse.open(page, other.mines[0]);
  await link(page, "Replay").waitFor();
  await openOwnPage(page);
  await expect(rows(page)).toHaveText([/Out/]);
  await page.goto(`c/${board.challenge}`);
  await expect(page.getByText("No times to show yet.")).toBeVisible();
});

test("Erase takes the name out of an open room, its chat, and the result of its round", async ({
  person,
  ownServer,
}) => {
  const [lin, ada, board] = [await person("Lin", { baseURL: ownServer.url }), await person(NAME), knownBoard()];
  await enter(ada, await hostRoom(lin, board));
  await say(ada, "Hello there");
  const screen = await person("", TELEVISION);
  await screen.goto(lin.url().replace("/r/", "/tv/"));
  await expect(screen.getByRole("log")).toContainText(NAME);
  await startRace(lin, [ada]);
  await mouse.open(ada, board.lone[0]);
  await expect(lin.getByRole("log")).toContainText(NAME);
  await erase(ada);
  await expect(standings(lin)).toContainText(["Former player"]);
  for (const page of [lin, screen]) await expect(page.locator("body")).not.toContainText(NAME);

  await openAll(mouse, lin, board.clicks);
  await link(lin, "Replay").click();
  await expect(lin.locator(".replay .lane bdi")).toHaveText(["Lin", "Former player"]);
  expect(await (await lin.request.get(lin.url().replace("/results/", "/api/results/"))).text()).not.toContain(NAME);
  await lin.goto(`c/${board.challenge}`);
  await expect(rows(lin).locator("bdi")).toHaveText(["Lin"]);
});

test("another tab does not play on under the erased name", async ({ person, ownServer }) => {
  const first = await person(NAME, { baseURL: ownServer.url });
  await first.goto("daily/mines");
  await button(first, "Play now").waitFor();
  const second = await first.context().newPage();
  await second.goto("");
  await erase(second);
  await expect.poll(() => first.evaluate(() => localStorage["flagrace.name"])).not.toContain(NAME);
  await button(first, "Play now").click();
  await first.locator(".minefield").waitFor();
  const [{ name }] = (await (await first.request.get("api/daily/mines")).json()).rows;
  expect(name).not.toBe(NAME);
});
