import { expect, test } from "./support/fixtures.js";
import { solveMaze, winEasyBoard } from "./support/hands.js";
import { button, choose, link, openOwnPage, playSolo, rows, switchLanguage } from "./support/screens.js";

/** Wins fresh mazes, each at its own pace, and returns the times as they were shown. */
async function winMazes(page, paces) {
  const times = [];
  await playSolo(page, "Flag maze", "4×4");
  for (const stepMs of paces) {
    if (times.length > 0) await button(page, "Again").click();
    await page.locator(".arena.racing").waitFor();
    await solveMaze(page, stepMs);
    times.push(await page.locator(".final-time").textContent());
  }
  return times;
}

test("a chart of times spans the least and the greatest", async ({ person }) => {
  const page = await person("Ada");
  const times = (await winMazes(page, [40, 0, 100])).sort((a, b) => Number.parseFloat(a) - Number.parseFloat(b));
  await openOwnPage(page);
  await expect(page.locator(".chart .y span")).toHaveText([times[2], times[0]]);
  const share = await page
    .locator(".chart .dots")
    .evaluate((dots) => dots.getBBox().height / dots.ownerSVGElement.viewBox.baseVal.height);
  expect(share, "of the chart's height that the dots take").toBeGreaterThan(0.9);
});

/** Runs in the page: where each label that has Arabic in it has its words, in the order of reading. */
function wordPlaces(labels) {
  return labels
    .filter((label) => /[\u0621-\u064a]/.test(label.textContent))
    .map((label) =>
      [...label.textContent.matchAll(/\S+/g)].map(({ 0: word, index }) => {
        const range = new Range();
        range.setStart(label.firstChild, index);
        range.setEnd(label.firstChild, index + word.length);
        return range.getBoundingClientRect().x;
      }),
    );
}

test("in Arabic each label of a chart reads from right to left, while time runs to the right", async ({ person }) => {
  const page = await person("Ada");
  async function expectLabelsInOrder() {
    await switchLanguage(page, "ar");
    const labels = await page.locator(".chart span").evaluateAll(wordPlaces);
    expect(labels.length).toBeGreaterThan(1);
    expect(labels).toEqual(labels.map((places) => places.toSorted((a, b) => b - a)));
    const [first, last] = await Promise.all((await page.locator(".chart .x span").all()).map((el) => el.boundingBox()));
    expect(first.x).toBeLessThan(last.x);
    await switchLanguage(page, "en");
  }
  await winMazes(page, [0, 0]);
  await openOwnPage(page);
  await page.locator(".chart").waitFor();
  await expectLabelsInOrder();
  await link(page, "Replay").first().click();
  await page.locator(".replay .chart").waitFor();
  await expectLabelsInOrder();
});

test("a win's 3BV/s is the same in its review, the leaderboard, the history and the trend", async ({ person }) => {
  const page = await person("Ada");
  await winEasyBoard(page);
  const speed = await page.locator(".review dd").nth(1).textContent();
  await page.locator(".standing").getByTitle("Leaderboards").click();
  await choose(page, "3BV/s");
  await expect(page.locator(".rows .own .outcome")).toHaveText(speed);
  await Promise.all([page.waitForResponse(/by=speed&noFlags=true/), choose(page, "Only those solved with no flags")]);
  await expect(page.locator(".rows .own .outcome")).toHaveText(speed);
  await openOwnPage(page);
  await expect(rows(page)).toContainText([`${speed} 3BV/s · Efficiency`]);
  await expect(rows(page)).toContainText(["No flags"]);
  await choose(page, "3BV/s", "Only those solved with no flags");
  await expect(page.locator('.trend dt:text-is("Median") + dd')).toHaveText(speed);
});
