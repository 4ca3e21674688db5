import { seekDuel, takeAStep, winMaze } from "./support/events.js";
import { expect, PHONE, test } from "./support/fixtures.js";
import { button, confirm, lane, openOwnPage, verdict } from "./support/screens.js";

test("a duel moves both ratings, offers a rematch, is lost by leaving, and leaves a ghost for the queue", {
  tag: "@slow",
}, async ({ person, ownServer }) => {
  test.slow();
  const at = { baseURL: ownServer.url };
  const [ada, lin, sam] = [await person("Ada", at), await person("Lin", { ...PHONE, ...at }), await person("Sam", at)];
  await seekDuel(ada);
  await expect(ada.getByText("Looking for a rival")).toBeVisible();
  await ada.reload();
  await expect(ada.getByText("1500?")).toBeVisible();
  await seekDuel(lin);
  await takeAStep(lin);
  await winMaze(ada);
  await expect(verdict(lin)).toContainText("This round goes to \u2068Ada");
  await expect(lane(lin, "Lin")).not.toContainText("Out of time");
  await winMaze(ada);
  await expect(verdict(ada)).toContainText("You win the duel");
  await expect(lin.locator(".guests .own")).toContainText(/1338\?.*−162/);

  await button(lin, "Rematch").click();
  await expect(verdict(ada)).toContainText("wants a rematch");
  await button(ada, "Rematch").click();
  await Promise.all([takeAStep(ada), takeAStep(lin)]);
  await confirm(ada, "Leave");
  await expect(verdict(lin)).toContainText("It ended because a player left.");
  await expect(lin.locator(".guests .own .gain")).toBeVisible();
  await openOwnPage(ada);
  await expect(ada.locator(".rating .chart")).toBeVisible();
  await expect(ada.locator(".rating .rows li")).toHaveText("LinWon: 1 · Lost: 1");

  await seekDuel(sam);
  await button(sam, "Race a ghost meanwhile").click();
  await expect(lane(sam, "Ghost of")).toBeVisible();
  await button(lin, "Find another rival").click();
  await expect(lane(sam, "Lin")).toBeVisible({ timeout: 20_000 });
});
