// The day's one try: going back to it, keeping it, and practising after it.

import { findPathByFlags } from "./support/atlas.js";
import { expect, test } from "./support/fixtures.js";
import { goBetween } from "./support/go-between.js";
import { loseMaze, mouse, solveMaze, walk } from "./support/hands.js";
import {
  button,
  cellsWith,
  erase,
  goHome,
  heading,
  link,
  openOwnPage,
  ranking,
  rows,
  sorted,
  statistic,
  toast,
  verdict,
} from "./support/screens.js";
import { answered } from "./support/wiretap.js";
import { english } from "./support/words.js";

const DAY_MS = 86_400_000;

const ownRow = (page) => page.locator(".rows .own");

async function beginTry(page) {
  await page.goto("daily/maze");
  await button(page, "Play now").click();
  return findPathByFlags(page);
}

/** Ways to wander off from a try. Each gives the tab that then shows the day's page. */
const wanderings = {
  async Back(page) {
    await page.goBack();
    return page;
  },
  async "a closed tab"(page) {
    const next = await page.context().newPage();
    await page.close();
    await next.goto("");
    await link(next, "Daily maze Continue").click();
    return next;
  },
};

for (const [how, wander] of Object.entries(wanderings)) {
  test(`after ${how} a running try offers Continue, and still counts`, async ({ person }) => {
    const first = await person("Ada");
    const path = await beginTry(first);
    await mouse.step(first, path[1]);
    await answered(first);
    const page = await wander(first);
    await expect(page.getByText(english["daily.running"])).toBeVisible();
    await button(page, "Continue").click();
    await expect.poll(() => cellsWith(page, ".walked")).toEqual(sorted(path.slice(0, 2)));
    await walk(mouse, page, path.slice(2));
    await expect(ranking(page)).toHaveText(english["ranked.daily"]);
    await link(page, "The day’s table").click();
    await expect(ownRow(page)).toHaveAttribute("data-status", "finished");
    await expect(button(page, "Continue")).toHaveCount(0);
  });
}

test("a page that has not seen midnight come spends no try, and then offers the new day's", async ({ person }) => {
  const page = await person("Ada");
  const yesterday = new Date(Date.now() - DAY_MS).toISOString().slice(0, 10);
  // The server's clock cannot be set, so until `behind` ends the page is told what it was told yesterday.
  let behind = true;
  const between = await goBetween(page);
  between.edit = (message) => (behind && message.now ? { ...message, now: message.now - DAY_MS } : message);
  await page.route("**/api/daily/maze?*", (route) =>
    route.continue(behind ? { url: route.request().url().replace("date=", `date=${yesterday}`) } : {}),
  );
  await page.goto("daily/maze");
  const day = await page.locator(".puzzle-name").textContent();
  between.keepBack = ({ type }) => {
    behind &&= type !== "create";
    return false;
  };
  await button(page, "Play now").click();
  await expect(toast(page)).toHaveText(english["error.day_over"]);
  await expect(page.locator(".puzzle-name")).not.toHaveText(day);
  await expect(ownRow(page)).toHaveCount(0);

  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange"))); // reads the server's clock
  await button(page, "Play now").click();
  await expect(page.locator(".hud .badge")).toHaveText("Daily puzzle");
});

test("practice is labelled, and stays out of the statistics", async ({ person }) => {
  const page = await person("Ada");
  await beginTry(page);
  await expect(page.locator(".hud .badge")).toHaveText("Daily puzzle");
  await loseMaze(page);
  await link(page, "The day’s table").click();
  await button(page, "Practise").click();
  await expect(page.locator(".hud .badge")).toHaveText("Practice");
  await solveMaze(page, 0);
  await expect(ranking(page)).toHaveText(english["ranked.practice"]);
  await expect(statistic(page, "Played")).toHaveText("1");
  await expect(page.locator(".record")).toHaveCount(0);
  await openOwnPage(page);
  await expect(rows(page)).toHaveText([/Daily puzzle · Practice/, /^(?!.*Practice).*Daily puzzle/]);
  await expect(page.locator(".figures dd")).toHaveText(["1", "0 (0%)", "–", "–", "0", "0"]);
  await expect(heading(page, "Trend")).toHaveCount(0);
});

test("after Erase the day's page knows that the try is used", async ({ person }) => {
  const page = await person("Ada");
  await beginTry(page);
  await loseMaze(page);
  await heading(page, "Game over").waitFor();
  await erase(page);
  await goHome(page);
  await page.getByRole("link", { name: /^Daily maze/ }).click();
  await expect(page.getByText("You have had the try that counts.")).toBeVisible();
  await expect(button(page, "Play now").or(ownRow(page))).toHaveCount(0);
  await button(page, "Practise").click();
  await expect(page.locator(".hud .badge")).toHaveText("Practice");
});

test("an interrupted try has the same sentence on its result and on the day's page", async ({ person, ownServer }) => {
  const page = await person("Ada", { baseURL: ownServer.url });
  const sentence = english["daily.interrupted"];
  const path = await beginTry(page);
  await ownServer.restart("SIGTERM", () => page.waitForTimeout(1000)); // a shorter one leaves no mark
  await expect(page.getByText(sentence)).toBeVisible();
  await walk(mouse, page, path.slice(1));
  await expect(verdict(page).locator(".interruption")).toHaveText(sentence);
  await link(page, "The day’s table").click();
  await expect(ownRow(page)).toHaveText(/^1Ada.*Interrupted/);
  await expect(page.getByText(sentence)).toBeVisible();
});
