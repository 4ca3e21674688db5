// A run with a hint or with names shown, and what each result says of its ranking.

import { findPathByFlags } from "./support/atlas.js";
import { expect, test } from "./support/fixtures.js";
import { goBetween } from "./support/go-between.js";
import { mouse, openAll, solveMaze } from "./support/hands.js";
import { clearBoard } from "./support/party.js";
import { knownBoard, knownMaze } from "./support/puzzles.js";
import {
  button,
  cell,
  choose,
  chooseGame,
  closeSheet,
  enter,
  heading,
  hostRoom,
  lane,
  link,
  openChip,
  openOwnPage,
  playChallenge,
  playSolo,
  ranking,
  rows,
  sheet,
  startRace,
  statistic,
  takeHint,
  verdict,
} from "./support/screens.js";
import { answered } from "./support/wiretap.js";
import { english } from "./support/words.js";

const helpMark = (scope) => scope.getByRole("img", { name: "With help" });

test("a hint warns once, and one that is declined costs nothing", async ({ person }) => {
  const [page, board] = [await person("Ada"), knownBoard()];
  await playChallenge(page, board);
  await button(page, "Hint").click();
  await expect(page.getByRole("dialog", { name: english["hint.warning"] })).toBeVisible();
  await button(page, "Keep playing").click();
  await mouse.open(page, board.mines[0]);
  await heading(page, "Game over").waitFor();
  await openOwnPage(page);
  await expect(rows(page)).toContainText("Out");
  await expect(rows(page)).not.toContainText("With help");

  await playChallenge(page, board);
  await takeHint(page);
  await expect(page.locator(".hinted")).toHaveCount(1);
  await playChallenge(page, board);
  await button(page, "Hint").click();
  await expect(page.locator(".hinted")).toHaveCount(1);
  await expect(page.locator("dialog")).toHaveCount(0);
});

test("a hint before the first click is free", async ({ person }) => {
  const page = await person("Ada");
  await playSolo(page, "Minesweeper", "No guessing");
  await button(page, "Hint").click();
  await expect(page.locator(".note")).toHaveText(english["mines.hint.first"]);
  await mouse.open(page, 40);
  await clearBoard(mouse, page);
  await expect(statistic(page, "Best time")).toHaveText(await page.locator(".final-time").textContent());
  await expect(verdict(page)).not.toContainText("hint");
});

test("a win with a hint is not ranked, says why, and sets no best time", async ({ person }) => {
  const page = await person("Ada");
  await playSolo(page, "Minesweeper", "No guessing");
  await mouse.open(page, 40);
  await answered(page);
  await takeHint(page);
  await page.locator(".hinted").waitFor();
  await clearBoard(mouse, page);
  await expect(ranking(page)).toHaveText(english["ranked.hint"]);
  await expect(statistic(page, "Solved")).toHaveText("1 (100%)");
  await expect(statistic(page, "Best time")).toHaveText("–");
  await expect(page.locator(".record")).toHaveCount(0);
  await link(page, "Replay").click();
  await expect(page.getByRole("heading", { level: 1 })).toContainText("With help");
});

test("a win with names shown is not ranked, says why, and sets no best time", async ({ person }) => {
  const page = await person("Ada");
  await playSolo(page, "Flag maze", "4×4", "Show names");
  await solveMaze(page, 0);
  await expect(ranking(page)).toHaveText(english["ranked.names"]);
  await expect(statistic(page, "Solved")).toHaveText("1 (100%)");
  await expect(statistic(page, "Best time")).toHaveText("–");
  await openOwnPage(page);
  await expect(rows(page)).toHaveText([/With help/]);
  await expect(page.locator(".chart")).toHaveCount(0);
});

test("a hint marks its run in lanes, the replay and history, and puts it last in First tries", async ({
  person,
  ownServer,
}) => {
  const [ada, lin, board] = [await person("Ada", { baseURL: ownServer.url }), await person("Lin"), knownBoard()];
  async function expectOnlyAdaMarked(page) {
    await expect(helpMark(lane(page, "Ada"))).toBeVisible();
    await expect(helpMark(lane(page, "Lin"))).toHaveCount(0);
  }
  const address = await hostRoom(ada, board);
  await choose(ada, "Allow hints");
  await enter(lin, address);
  await startRace(ada, [lin]);
  await takeHint(ada);
  await expectOnlyAdaMarked(lin);
  for (const page of [ada, lin]) await openAll(mouse, page, board.clicks);
  await expect(heading(ada, "You win!")).toBeVisible();
  await expectOnlyAdaMarked(lin);

  await link(lin, "Replay").click();
  await lin.locator(".replay").waitFor();
  await expectOnlyAdaMarked(lin);
  await lin.goto(`${ownServer.url}c/${board.challenge}`);
  await expect(rows(lin)).toHaveText([/^1Lin(?!.*With help)/, /^2Ada.*With help/]);
  await openOwnPage(ada);
  await expect(rows(ada)).toHaveText([/no\. 1 of 2.*With help/]);
});

test("a ranked result says where it stands, and links to the leaderboards", async ({ person, ownServer }) => {
  const page = await person("Ada", { baseURL: ownServer.url });
  await playSolo(page, "Flag maze", "4×4");
  await solveMaze(page);
  const time = await page.locator(".final-time").textContent();
  await expect(page.locator(".standing dd")).toHaveText([time, "1st", /^\d+\.\d\ss$/]);
  await expect(ranking(page)).toHaveCount(0);
  await link(page.locator(".standing"), "1st").click();
  await expect(heading(page, "Leaderboards")).toBeVisible();
  await expect(rows(page)).toHaveText([/^1Ada/]);
});

/** Ways to win unranked, by the text that the result then has. */
const wins = {
  async "ranked.challenge"(page) {
    await playChallenge(page, knownMaze());
    await solveMaze(page, 0);
  },
  async "ranked.daily"(page) {
    await page.goto("daily/maze");
    await button(page, "Play now").click();
    await solveMaze(page, 0);
  },
  async "ranked.race"(page) {
    await page.goto("");
    await chooseGame(page, "Flag maze");
    await button(page, "Race friends").click();
    await startRace(page, []);
    await solveMaze(page, 0);
  },
  async "ranked.custom"(page) {
    await page.goto("");
    await openChip(page);
    await sheet(page).getByLabel("Custom").check();
    for (const [label, n] of Object.entries({ Width: 5, Height: 5, Mines: 16 }))
      await sheet(page).getByLabel(label).fill(`${n}`);
    await closeSheet(page);
    await button(page, "Play").click();
    await cell(page, 12).click();
  },
};

for (const [key, win] of Object.entries(wins)) {
  test(`a result says “${english[key]}”`, async ({ person }) => {
    const page = await person("Ada");
    await win(page);
    await expect(ranking(page)).toContainText(english[key]);
    await expect(page.locator(".standing")).toHaveCount(0);
  });
}

// These take luck or a quiet machine, so the server's verdict is replaced. The room's own tests cover when it gives them.
for (const unranked of ["too_fast", "one_click", "mine"]) {
  test(`a result says “${english[`ranked.${unranked}`]}”`, async ({ person }) => {
    const page = await person("Ada");
    (await goBetween(page)).edit = (message) => {
      if (message.ended) Object.assign(message.ended.standings[0], { ranked: false, unranked });
      return message;
    };
    await playSolo(page, "Flag maze", "4×4");
    await solveMaze(page, 0);
    await expect(ranking(page)).toHaveText(english[`ranked.${unranked}`]);
  });
}

test("skipping an untouched maze counts for nothing, and giving up a begun one at once is a restart", async ({
  person,
}) => {
  const page = await person("Ada");
  async function skip() {
    const old = await page.getByRole("grid").elementHandle();
    await button(page, "New game").click();
    await old.waitForElementState("hidden");
  }
  await playSolo(page, "Flag maze");
  await skip();
  await mouse.step(page, (await findPathByFlags(page))[1]);
  await answered(page);
  await skip();
  await button(page, "Leave").click();
  await openOwnPage(page);
  await expect(rows(page)).toHaveText([/Resigned · [1-9]/]);
  await expect(page.locator('dt:text-is("Restarts") + dd')).toHaveText("1");
  await expect(page.locator('dt:text-is("Played") + dd')).toHaveText("0");
});
