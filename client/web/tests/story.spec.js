import { findPath, namesShown } from "./support/atlas.js";
import { expect, PHONE, test } from "./support/fixtures.js";
import { mouse, openAll, touch, walk } from "./support/hands.js";
import { all, knownBoard } from "./support/puzzles.js";
import {
  button,
  cell,
  cellsWith,
  challengeLink,
  choose,
  connection,
  enter,
  expectFaces,
  heading,
  hostRoom,
  lane,
  member,
  progressOf,
  rows,
  sorted,
  standings,
  startRace,
  verdict,
  wins,
} from "./support/screens.js";

test("friends race Expert and then a maze before a spectator, and the results outlive the server", {
  tag: "@slow",
}, async ({ person, ownServer }) => {
  test.slow();
  const board = knownBoard("--level expert", 4);
  const ada = await person("Ada", { baseURL: ownServer.url, countdownMs: null });
  const lin = await person("Lin", { ...PHONE, sound: true });
  const sam = await person("Sam");
  let result;

  await test.step("one shares a link, one joins and one watches", async () => {
    const link = await hostRoom(ada, { ...board, live: true });
    await enter(lin, link);
    await enter(sam, link, "Watch");
    await button(lin, "I’m ready").tap();
    await expect(member(ada, "Lin")).toContainText("Ready");
    await expect(heading(ada, "2 racers")).toBeVisible();
    await expect(heading(ada, "1 spectator")).toBeVisible();
  });

  await test.step("after a countdown both get the same board", async () => {
    await button(ada, "Start the race").click();
    await expect(heading(lin, "Get ready")).toBeVisible();
    await expect(cell(lin, 0)).toHaveCount(0);
    await expectFaces(ada, board.faces());
    await expectFaces(lin, board.faces());
  });

  const linClicks = board.clicks.slice(0, 5);
  await test.step("a racer sees a rival's progress, and not their board", async () => {
    const before = await progressOf(ada, "Lin");
    await openAll(touch, lin, linClicks);
    await expect.poll(() => progressOf(ada, "Lin")).toBeGreaterThan(before);
    await expect(lane(ada, "Lin").locator(".thumbnail")).toHaveCount(0);
    await expectFaces(ada, board.faces());
  });

  await test.step("the spectator sees every board, live, and enlarges one", async () => {
    await expect(sam.locator(".thumbnail:visible")).toHaveCount(2);
    const picture = () =>
      lane(sam, "Ada")
        .locator("canvas")
        .evaluate((canvas) => canvas.toDataURL());
    const before = await picture();
    await mouse.open(ada, board.clicks[0]);
    await expect.poll(async () => (await picture()) !== before).toBe(true);
    await button(sam, "Enlarge the board of Lin").click();
    await expectFaces(sam, board.faces(linClicks));
    await touch.open(lin, board.mines[0]);
    await expectFaces(sam, board.faces(linClicks, { [board.mines[0]]: "*" }));
    await button(sam, "All boards").click();
    await expect(sam.locator(".thumbnail:visible")).toHaveCount(2);
  });

  await test.step("the end has standings and the challenge link", async () => {
    await openAll(mouse, ada, board.clicks.slice(1));
    await expect(heading(ada, "You win!")).toBeVisible();
    await expectFaces(ada, board.faces(board.clicks, all(board.mines, "F")));
    for (const page of [lin, sam]) await expect(verdict(page)).toContainText(wins("Ada"));
    const links = await Promise.all([ada, lin, sam].map(challengeLink));
    ({ result } = links[0]);
    for (const link of links) expect(link).toMatchObject({ bare: `${ownServer.url}c/${board.challenge}`, result });
    // A racer's link carries their own run, and a spectator's the winner's.
    expect(links.map(({ player }) => player === links[0].player)).toEqual([true, false, true]);
    for (const page of [ada, lin, sam]) {
      await expect(standings(page)).toHaveText(["Ada", "Lin"]);
      await expect(page.locator(".lane .rank")).toHaveText(["1", "2"]);
    }
  });

  await test.step("the rematch is one fresh maze for both", async () => {
    await choose(ada, "Flag maze", "Show names");
    await startRace(ada, [lin], "Rematch");
    expect(await namesShown(lin)).toEqual(await namesShown(ada));
    const path = await findPath(lin);
    await walk(mouse, ada, path.slice(1, 3));
    await expect.poll(() => progressOf(lin, "Ada")).toBeGreaterThan(await progressOf(lin, "Lin"));
    await expect(sam.locator(".thumbnail:visible")).toHaveCount(2);
    await button(sam, "Enlarge the board of Ada").click();
    await expect.poll(() => cellsWith(sam, ".walked")).toEqual(sorted(path.slice(0, 3)));
    await walk(touch, lin, path.slice(1));
    await expect(verdict(lin)).toContainText("The others are still racing.");
    await walk(mouse, ada, path.slice(3));
    await expect(heading(lin, "You win!")).toBeVisible();
    for (const page of [ada, lin, sam]) await expect(standings(page)).toHaveText(["Lin", "Ada"]);
  });

  await test.step("results and statistics are on each player's page after a restart", async () => {
    await ownServer.restart();
    await expect(connection(sam)).toHaveAttribute("data-state", "online");
    for (const page of [ada, lin]) await page.goto(`${ownServer.url}me`);
    await expect(rows(ada)).toHaveText([/Flag maze.*no\. 2 of 2/, /Expert.*no\. 1 of 2/]);
    await expect(rows(lin)).toHaveText([/Flag maze.*no\. 1 of 2/, /Expert.*no\. 2 of 2.*Out/]);
    const figures = (page) => heading(page, "Minesweeper · Expert").locator("..").locator("+ dl dd");
    // A challenge sets no time and no streak.
    await expect(figures(ada)).toHaveText(["1", "1 (100%)", "–", "–", "0", "0", "1 / 1"]);
    await expect(figures(lin)).toHaveText(["1", "0 (0%)", "–", "–", "0", "0", "0 / 1"]);
    await expect(ada.getByRole("link", { name: "Replay" }).last()).toHaveAttribute(
      "href",
      `${ownServer.url}results/${result}`,
    );
  });
});
