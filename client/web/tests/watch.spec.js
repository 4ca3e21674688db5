import { enterEvent, makeEvent, takeAStep, winMaze } from "./support/events.js";
import { expect, PHONE, test } from "./support/fixtures.js";
import { mouse, walk } from "./support/hands.js";
import { openRoom } from "./support/party.js";
import { knownMaze } from "./support/puzzles.js";
import {
  button,
  closeSheet,
  confirm,
  enter,
  hostRoom,
  inRoomMenu,
  link,
  openSettings,
  playSolo,
  startRace,
  tab,
} from "./support/screens.js";

const mark = (page) => page.locator(".programme .title-bar .badge");
const isolated = (name) => `\u2068${name}\u2069`;

test("Watch shows bots on a new server, cuts to a race, tells its story, and costs the viewer no seat", async ({
  person,
  ownServer,
}) => {
  const at = { baseURL: ownServer.url };
  const [ada, lin, fan, maze] = [
    await person("Ada", at),
    await person("Lin", at),
    await person("Fan", { ...at, ...PHONE }),
    knownMaze(),
  ];
  await openRoom(fan);
  await tab(fan, "Watch").tap();
  await expect(mark(fan)).toHaveText("Bots, not live");
  await expect(fan.locator(".course li")).toHaveCount(4);
  await expect(fan.locator(".featured .thumbnail")).toHaveCount(2);

  await enter(lin, await hostRoom(ada, maze));
  await inRoomMenu(ada, (menu) => menu.getByLabel("List this room").check());
  await lin.getByText("Anyone can watch this game.").waitFor();
  await startRace(ada, [lin]);
  await expect(mark(fan)).toHaveText("Live");
  await expect(fan.locator(".on-stage .common")).toBeVisible();
  await walk(mouse, ada, maze.path.slice(1, 3));
  await expect(fan.locator(".headline strong")).toHaveText(
    new RegExp(`^${isolated("Ada")} leads ${isolated("Lin")} by \\d`),
  );
  await walk(mouse, lin, maze.path.slice(1, 6));
  await expect(fan.locator("#announcements")).toHaveText(`${isolated("Lin")} takes the lead`);
  await button(fan, "👏").tap();
  await button(fan, "👏 1").waitFor();
  await expect(ada.locator(".eyes")).toHaveText("1");

  await walk(mouse, lin, maze.path.slice(6));
  await walk(mouse, ada, maze.path.slice(3));
  await expect(fan.locator(".podium")).toContainText("Lin");
  await expect(fan.locator(".called")).toContainText(`${isolated("Ada")} was stuck for`);
  await expect(fan.locator(".on-stage .overview")).toBeVisible();
  await expect(ada.locator(".verdict")).toContainText("👏 1");
  await expect(mark(fan)).toHaveText("Just ended");
  await expect(mark(fan)).not.toHaveText("Just ended");

  await tab(fan, "Play").tap();
  await expect(fan.locator(".teaser")).toContainText("3 playing");
  await link(fan, "Go back").tap();
  await button(fan, "Start the race").waitFor();
});

test("a solo game is shown only once its player says so, and their page then leads to it", async ({
  person,
  ownServer,
}) => {
  const at = { baseURL: ownServer.url };
  const [ada, fan] = [await person("Ada", at), await person("Fan", at)];
  await playSolo(ada, "Flag maze");
  await ada.locator(".way").first().waitFor();
  expect((await (await fan.request.get("api/live")).json()).games).toEqual([]);
  async function showTo(audience) {
    await openSettings(ada);
    await ada.getByLabel(audience).check();
    await closeSheet(ada);
  }
  await showTo("Anyone");
  await ada.locator(".eyes").waitFor();
  const [{ racers }] = (await (await fan.request.get("api/live")).json()).games;
  await fan.goto(`players/${racers[0].player}`);
  await link(fan, "Playing now: watch").click();
  await expect(fan.locator(".featured .lane")).toContainText("Ada");
  await expect(ada.locator(".eyes")).toHaveText("1");
  await showTo("Nobody");
  await expect(mark(fan)).toHaveText("Bots, not live");
});

test("an event is followed to its final, by one viewer live and by another a round behind", async ({
  person,
  ownServer,
}) => {
  const at = { baseURL: ownServer.url };
  const [ada, lin, fan, late] = [
    await person("Ada", at),
    await person("Lin", at),
    await person("Fan", at),
    await person("Late", at),
  ];
  const address = await makeEvent(ada, { format: "knockout", heatSize: 2 });
  for (const page of [ada, lin]) await enterEvent(page, address);
  await button(ada, "Start the event").click();
  for (const page of [ada, lin]) await button(page, "Go to my race").click();
  for (const page of [fan, late]) {
    await page.goto(address);
    await link(page, "Watch the best race").click();
    await expect(page.locator(".stakes")).toHaveText("The final");
  }
  await late.getByLabel("Follow one round behind").check();
  await takeAStep(lin);
  await expect(late.locator(".programme")).not.toContainText("Lin");
  await winMaze(ada);
  if (await button(lin, "Resign").isVisible()) await confirm(lin, "Resign");
  await expect(fan.locator(".headline")).toContainText(`${isolated("Ada")} wins in`);
  await expect(late.locator(".featured .thumbnail")).toHaveCount(2);
  await expect(late.locator(".headline")).toContainText(`${isolated("Ada")} wins in`);
});
