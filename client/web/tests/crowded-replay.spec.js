import { storeCrowdedRace } from "./support/crowded-race.js";
import { expect, test } from "./support/fixtures.js";

test("a replay of many racers shows their first boards at once, and plays when its moves have come", async ({
  person,
}) => {
  const page = await person("Ada", { reducedMotion: "no-preference" });
  const result = await storeCrowdedRace(page, 9, "beginner");
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route("**/replay", (route) => held.then(() => route.continue()));
  await page.clock.install();
  await page.goto(`results/${result}`);
  await expect(page.locator(".lane .peek > *")).toHaveCount(9);
  await page.clock.runFor(500);
  await expect(page.getByRole("slider")).toHaveValue("0");
  release();
  await expect(page.locator(".lane[data-status=finished] progress[value='1']")).toHaveCount(9);
  await expect(page.locator(".replay .chart path")).toHaveCount(9);
});
