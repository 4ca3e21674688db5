import { expect, test } from "./support/fixtures.js";
import { mouse } from "./support/hands.js";
import { codeOf, TELEVISION } from "./support/party.js";
import { knownBoard, knownMaze } from "./support/puzzles.js";
import {
  button,
  choose,
  closeSheet,
  confirm,
  enter,
  hostRoom,
  lane,
  link,
  member,
  openRoomMenu,
  sheet,
  startRace,
} from "./support/screens.js";

const showsCode = async (page, code) => `${page.url()} ${await page.locator("body").innerText()}`.includes(code);

test("a streamer's screens and links never show the code", async ({ person }) => {
  const [ada, eve, obs] = [await person("Ada"), await person("Eve"), await person("", TELEVISION)];
  const code = codeOf(await hostRoom(ada, knownBoard()));
  await openRoomMenu(ada);
  await ada.getByText("Watching and streaming").click();
  const [watch, overlay] = [
    await ada.getByLabel("Link for spectators").inputValue(),
    await ada.getByLabel("overlay for OBS").inputValue(),
  ];
  expect(await showsCode(ada, code)).toBe(true);
  await ada.getByLabel("Hide the code").check();
  await ada.reload();
  await expect(member(ada, "Ada")).toBeVisible();
  await openRoomMenu(ada);
  const [screen] = await Promise.all([ada.context().waitForEvent("page"), link(ada, "Big screen").click()]);
  await screen.locator(".welcome li").waitFor();
  await enter(eve, watch, "Watch");
  await eve.reload();
  await expect(member(eve, "Ada")).toBeVisible();
  await openRoomMenu(eve);
  await expect(button(sheet(eve), "Leave")).toBeVisible();
  await expect(button(eve, "Race instead")).toHaveCount(0);
  for (const page of [ada, screen, eve]) {
    expect(await showsCode(page, code)).toBe(false);
    await expect(page.locator(".qr")).toHaveCount(0);
  }

  await closeSheet(ada);
  await obs.goto(overlay);
  await startRace(ada, []);
  await expect(lane(obs, "Ada")).toBeVisible();
  const grounds = await obs.evaluate(() =>
    [document.documentElement, document.body].map((el) => getComputedStyle(el).backgroundColor),
  );
  expect(grounds).toEqual(["rgba(0, 0, 0, 0)", "rgba(0, 0, 0, 0)"]);
  const own = await ada.context().newPage();
  await own.goto(watch);
  await button(own, "Watch").click();
  await own.locator(".television").waitFor();
  await expect(ada.locator(".arena.racing")).toBeVisible();
});

test("a caster pins two boards side by side, and no lane changes height when its racer goes out", async ({
  person,
}) => {
  const [ada, lin, sam, eve] = [await person("Ada"), await person("Lin"), await person("Sam"), await person("Eve")];
  const board = knownBoard();
  const address = await hostRoom(ada, { ...board, live: true });
  for (const page of [lin, sam]) await enter(page, address);
  await enter(eve, address, "Watch");
  await startRace(ada, [lin, sam]);
  for (const name of ["Ada", "Sam"]) await button(eve, `Pin the board of ${name}`).click();
  const box = (name) => lane(eve, name).boundingBox();
  const [left, right, rest] = [await box("Ada"), await box("Sam"), await box("Lin")];
  expect([right.y, right.height]).toEqual([left.y, left.height]);
  expect(rest.y).toBeGreaterThan(left.y + left.height);
  await mouse.open(lin, board.mines[0]);
  await expect(lane(eve, "Lin")).toContainText("Out");
  expect(await box("Lin")).toEqual(rest);
});

test("with boards hidden the big screen has lanes alone, and then plays the round back", async ({ person }) => {
  const [ada, lin, screen, maze] = [
    await person("Ada"),
    await person("Lin"),
    await person("", TELEVISION),
    knownMaze(),
  ];
  const address = await hostRoom(ada, maze);
  await choose(ada, "Progress only");
  await enter(lin, address);
  await screen.goto(`tv/${codeOf(address)}`);
  await expect(screen.getByText("Waiting for")).toBeVisible();
  await startRace(ada, [lin]);
  for (const step of maze.path.slice(1)) await mouse.step(ada, step);
  await expect(screen.locator(".track [data-status=finished]")).toBeVisible();
  await expect(screen.locator(".time-left")).toContainText("left");
  await expect(screen.locator(".thumbnail")).toHaveCount(0);
  await screen.waitForTimeout(1500); // so that the replay lasts long enough to be seen
  await confirm(lin, "Resign");
  await expect(screen.locator(".notice-line")).toHaveText("Replay");
  await expect(screen.locator(".thumbnail")).toHaveCount(2);
  await expect(screen.locator(".notice-line")).toContainText("Waiting for");
});
