import { DESKTOP, expect, PHONE, test } from "./support/fixtures.js";
import { mouse, openAll } from "./support/hands.js";
import { clearBoard } from "./support/party.js";
import { knownBoard } from "./support/puzzles.js";
import {
  button,
  clockSeconds,
  expectFaces,
  expectToFit,
  gauge,
  heading,
  playChallenge,
  playSolo,
  statistic,
} from "./support/screens.js";
import { answered } from "./support/wiretap.js";

const SIDEWAYS = { ...PHONE, viewport: { width: 740, height: 360 } };

for (const [name, device] of Object.entries({ desktop: DESKTOP, phone: PHONE, "phone's side": SIDEWAYS })) {
  test(`on a ${name} the restart never moves, and a win shows its time and Again unscrolled`, async ({ person }) => {
    const [page, board] = [await person("Ada", device), knownBoard()];
    const restart = page.locator(".restart");
    await playChallenge(page, board);
    const place = await restart.boundingBox();
    const [mines, time] = await Promise.all(["mines", "time"].map((name) => gauge(page, name).boundingBox()));
    expect([mines.x < place.x, place.x < time.x, time.x - mines.x < 250]).toEqual([true, true, true]);

    await openAll(mouse, page, board.clicks);
    for (const part of [".final-time", ".ranking"]) await expect(page.locator(part)).toBeInViewport({ ratio: 1 });
    await expect(button(page, "Again")).toBeInViewport({ ratio: 1 });
    await expect(page.locator(".afterword .review")).toBeVisible();
    expect(await restart.boundingBox()).toEqual(place);
    await restart.click();
    await expectFaces(page, "#".repeat(81));
    expect(await restart.boundingBox()).toEqual(place);
  });
}

test("a personal best is celebrated, and a slower win is not", async ({ person }) => {
  const page = await person("Ada");
  const record = page.locator(".record");
  await playSolo(page, "Minesweeper", "No guessing");
  /** Wins no sooner than that long after the first click, and returns the time in ms. */
  async function win(atLeast, played) {
    await expectFaces(page, "#".repeat(81));
    await mouse.open(page, 40);
    await page.waitForTimeout(atLeast);
    await clearBoard(mouse, page);
    await expect(heading(page, "Solved!")).toBeVisible();
    await expect(statistic(page, "Played")).toHaveText(String(played));
    return (await page.evaluate(() => window.wiretap.rounds.at(-1)))[0].timeMs;
  }
  const first = await win(2500, 1);
  await expect(record).toHaveText("Personal best!");
  await page.keyboard.press("F2");
  const second = await win(0, 2);
  await expect(record).toHaveText(second < first ? [/^Personal best, by \d/] : []);
  await page.keyboard.press("F2");
  await win(Math.min(first, second), 3);
  await expect(record).toHaveCount(0);
});

test("New game goes from one board to the next with nothing in between", async ({ person }) => {
  const page = await person("Ada");
  await playChallenge(page, knownBoard());
  await page.evaluate(() => {
    window.seen = new Set();
    const note = () =>
      window.seen.add([".minefield", ".verdict", ".chip"].filter((part) => document.querySelector(part)).join());
    new MutationObserver(note).observe(document.body, { subtree: true, childList: true });
  });
  for (const n of [2, 3, 4]) {
    await page.keyboard.press("F2");
    await mouse.mark(page, n);
    await answered(page);
  }
  expect(await page.evaluate(() => [...window.seen])).toEqual([".minefield"]);
});

test("the statistics beside the board count a game given up at once as a restart, and a later one as played", async ({
  person,
}) => {
  const page = await person("Ada");
  await playChallenge(page, knownBoard());
  await expect(statistic(page, "Played")).toHaveText("0");
  await page.keyboard.press("F2");
  await expect(statistic(page, "Restarts")).toHaveText("1");
  await expect(statistic(page, "Played")).toHaveText("0");

  await playChallenge(page, knownBoard());
  await expect.poll(() => clockSeconds(page)).toBeGreaterThan(5);
  await page.keyboard.press("F2");
  await expect(statistic(page, "Played")).toHaveText("1");
  await expect(statistic(page, "Restarts")).toHaveText("1");
});

test("a game in play fits a 320 px phone", async ({ person }) => {
  const page = await person("Ada", { ...PHONE, viewport: { width: 320, height: 568 } });
  await playChallenge(page, knownBoard());
  await expectToFit(page);
  for (const name of ["Flag mode", "Zoom in"]) await expect(button(page, name)).toBeInViewport({ ratio: 1 });
});
