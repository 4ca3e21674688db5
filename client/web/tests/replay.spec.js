import { spawnSync } from "node:child_process";
import { expect, PHONE, test } from "./support/fixtures.js";
import { mouse, openAll, touch } from "./support/hands.js";
import { all, knownBoard } from "./support/puzzles.js";
import {
  button,
  cell,
  challengeLink,
  closeSheet,
  download,
  enter,
  expectFaces,
  expectToFit,
  faces,
  heading,
  lane,
  link,
  openSettings,
  playChallenge,
  progressOf,
  race,
  rows,
  sheet,
  standings,
  startRace,
  switchLanguage,
} from "./support/screens.js";

const speed = (page) => page.locator(".transport").getByRole("combobox");
const verify = (result) => spawnSync(process.env.TESTED_BINARY, ["verify"], { input: result, encoding: "utf8" });

test("a race's replay plays, pauses and scrubs, and its file verifies", async ({ person }) => {
  const [ada, lin, board] = [await person("Ada"), await person("Lin", PHONE), knownBoard()];
  await race(board, ada, lin);
  await touch.open(lin, board.mines[0]);
  await openAll(mouse, ada, board.clicks.slice(0, -1));
  await ada.waitForTimeout(300); // so that the replay is long enough to pause
  await mouse.open(ada, board.clicks.at(-1));
  for (const page of [lin, ada]) {
    await link(page, "Replay").click();
    await expect(page.locator(".thumbnail:visible")).toHaveCount(2);
    await expect(page.getByRole("img", { name: "Progress over time" }).locator("path")).toHaveCount(2);
    await expectToFit(page);
  }
  const file = await download(link(ada, "Save the result as JSON"));
  const result = JSON.parse(file.bytes);
  const [winner] = result.standings;
  const slider = ada.getByRole("slider", { name: "Position" });
  const position = async () => Number(await slider.inputValue());

  await test.step("scrubbing either way shows the board as it stood", async () => {
    await button(ada, "Enlarge the board of Ada").click();
    const moves = result.moves[winner.player];
    for (const at of [moves.at(-3).at, moves[0].at, 0]) {
      await slider.fill(String(at));
      await expectFaces(ada, board.faces(moves.filter((move) => move.at <= at).map(({ cell }) => cell)));
    }
    await slider.press("End");
    await expectFaces(ada, board.faces(board.clicks, all(board.mines, "F")));
    await expect(ada.locator(".review")).toBeVisible();
    await slider.press("Home");
    await expectFaces(ada, board.faces());
    await expect(ada.locator(".review")).toBeVisible(); // its moments lead to other instants
  });

  await test.step("it runs at the chosen speed, and holds still when paused", async () => {
    await ada.clock.install();
    await ada.reload();
    await slider.waitFor();
    await ada.clock.pauseAt(Date.now() + 60_000);
    await speed(ada).selectOption("0.5×");
    await button(ada, "Play").click();
    await ada.clock.runFor(200);
    await button(ada, "Pause").click();
    const slow = await position();
    // The page's ticks are 100 ms apart, and may fall anywhere.
    expect(slow).toBeGreaterThanOrEqual(50);
    expect(slow).toBeLessThanOrEqual(150);
    await ada.clock.runFor(500);
    expect(await position()).toBe(slow);
    await speed(ada).selectOption("8×");
    await button(ada, "Play").click();
    await ada.clock.runFor(Math.ceil(winner.timeMs / 8) + 100);
    expect(await position()).toBe(winner.timeMs);
    await expect(button(ada, "Play")).toBeVisible();
  });

  await test.step("verify confirms the file, and says where a changed one differs", async () => {
    expect(verify(file.bytes)).toMatchObject({ status: 0, stdout: expect.stringContaining("is confirmed") });
    winner.timeMs--;
    expect(verify(JSON.stringify(result))).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('"Ada" at rank 1: the time is'),
    });
  });
});

test("a friend races the ghost in a link, which is a plain challenge on another server", async ({
  person,
  ownServer,
}) => {
  const board = knownBoard();
  const [ada, lin] = [await person("Ada", { baseURL: ownServer.url }), await person("Lin", PHONE)];
  await playChallenge(ada, board);
  await openAll(mouse, ada, board.clicks);
  const { href } = await challengeLink(ada);

  await lin.goto(href);
  await expect(lin.getByRole("switch", { name: /Race the ghost of .Ada/ })).toBeChecked();
  await expect(rows(lin).locator("bdi")).toHaveText(["Ada"]);
  await expectToFit(lin);
  await button(lin, "Play now").tap();
  await expect(lane(lin, "Ghost of")).toHaveAttribute("data-status", "finished");
  expect(await progressOf(lin, "Ghost of")).toBe(1);
  await expect(lane(lin, "Ghost of").locator(".thumbnail")).toHaveCount(0);
  await touch.open(lin, board.mines[0]);
  await expect(standings(lin)).toHaveText([/Ghost of .Ada/, "Lin"]);
  await link(lin, "Replay").tap();
  expect(verify((await download(link(lin, "Save the result as JSON"))).bytes).status).toBe(0);
  await lin.goto(href);
  await expect(rows(lin)).toHaveText([/^1Ada/, /^2Lin.*Out/]);

  await lin.goto(href.replace(ownServer.url, ""));
  await expect(lin.getByText("This server does not have the run to race against")).toBeVisible();
  await expect(heading(lin, "First tries")).toBeVisible();
  await button(lin, "Play now").tap();
  await cell(lin, 0).waitFor();
  await expectFaces(lin, board.faces());
  await expect(lane(lin, "Ghost of")).toHaveCount(0);
});

test("a ghost race's lobby names the ghost to all, and its result links to First tries", async ({
  person,
  ownServer,
}) => {
  const [ada, lin, sam] = [await person("Ada", { baseURL: ownServer.url }), await person("Lin"), await person("Sam")];
  const board = knownBoard();
  await playChallenge(ada, board);
  await openAll(mouse, ada, board.clicks);
  const time = await ada.locator(".final-time").textContent();
  await lin.goto((await challengeLink(ada)).href);
  await button(lin, "Race friends").click();
  await enter(sam, await lin.getByLabel("Invitation link").inputValue());
  for (const page of [lin, sam]) {
    await expect(page.getByText(`Against the ghost of \u2068Ada\u2069 (${time})`)).toBeVisible();
  }
  await startRace(lin, [sam]);
  for (const page of [lin, sam]) await mouse.open(page, board.mines[0]);
  await link(sam, "First tries").click();
  await expect(heading(sam, "First tries")).toBeVisible();
  await expect(rows(sam)).toHaveText([/^1Ada/, /Out/, /Out/]);
});

test("a new theme or language keeps a replay's place and speed", async ({ person }) => {
  const [page, board] = [await person("Ada"), knownBoard()];
  await playChallenge(page, board);
  await openAll(mouse, page, board.clicks);
  await link(page, "Replay").click();
  const slider = page.getByRole("slider");
  const middle = String(Math.floor((await slider.getAttribute("max")) * 0.7));
  await slider.fill(middle);
  await speed(page).selectOption("4×");
  await expect(page.locator("[data-face]")).toHaveCount(81);
  const shown = await faces(page);
  await openSettings(page);
  await sheet(page).getByLabel("Dark").check();
  await closeSheet(page);
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await switchLanguage(page, "de");
  await expect(slider).toHaveValue(middle);
  await expect(speed(page)).toHaveValue("4");
  expect(await faces(page)).toBe(shown);
});
