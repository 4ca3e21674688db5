// Time is the subject here, so the test lets some pass.

import { expect, test } from "./support/fixtures.js";
import { mouse } from "./support/hands.js";
import { cell, cellsWith, clockSeconds, gauge, heading, playSolo, verdict } from "./support/screens.js";
import { answered } from "./support/wiretap.js";

test("the solo clock starts at the first click, is right after a reload, and stops at the end", async ({ person }) => {
  const page = await person("Ada");
  // Only the server's clock counts: this device's is an hour out.
  await page.addInitScript(() => {
    const { now } = Date;
    Date.now = () => now() + 3_600_000;
  });
  await playSolo(page, "Minesweeper", "Expert");
  await page.waitForTimeout(1300);
  expect(await clockSeconds(page)).toBe(0);

  const clickedAt = Date.now();
  await mouse.open(page, 255);
  await expect(cell(page, 255)).toHaveAttribute("data-face", "0");
  await expect.poll(() => clockSeconds(page), { intervals: [100] }).toBeGreaterThanOrEqual(2);
  await page.reload();
  await expect(cell(page, 255)).toHaveAttribute("data-face", "0");
  const shown = await clockSeconds(page);
  expect(shown).toBeGreaterThanOrEqual(2);
  expect(shown).toBeLessThanOrEqual((Date.now() - clickedAt) / 1000 + 0.25);

  while ((await cellsWith(page, '[data-face="*"]')).length === 0) {
    await mouse.open(page, (await cellsWith(page, '[data-face="#"]'))[0]);
    await answered(page);
  }
  await expect(heading(page, "Game over")).toBeVisible();
  const stopped = await gauge(page, "time").textContent();
  expect(await clockSeconds(page)).toBeGreaterThanOrEqual(2);
  await page.waitForTimeout(1200);
  expect(await gauge(page, "time").textContent()).toBe(stopped);
  await page.reload();
  await expect(verdict(page)).toBeVisible();
  expect(await gauge(page, "time").textContent()).toBe(stopped);
});
