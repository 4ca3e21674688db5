// The form for a custom board.

import { DESKTOP, expect, PHONE, test } from "./support/fixtures.js";
import { button, gameCard, heading, switchLanguage } from "./support/screens.js";
import { languages, wordsOf } from "./support/words.js";

async function customForm(page) {
  await page.goto("");
  const card = gameCard(page, "Minesweeper");
  await card.getByLabel("Custom").check();
  return { card, field: (label) => card.getByLabel(label, { exact: true }) };
}

test("Play solo focuses the field that is wrong, and keeps what was typed", async ({ person }) => {
  const { card, field } = await customForm(await person("Ada"));
  for (const [label, bad, good] of [
    ["Width", "101", "10"],
    ["Height", "4", "8"],
    ["Height", "", "8"],
    ["Mines", "72", "12"],
  ]) {
    await field(label).fill(bad);
    await button(card, "Play solo").click();
    await expect(field(label)).toBeFocused();
    await expect(field(label)).toHaveValue(bad);
    await expect(card.locator("[aria-invalid=true]")).toHaveCount(1);
    await field(label).fill(good);
  }
  await button(card, "Play solo").click();
  await expect(heading(card.page(), "Minesweeper · 10×8, 12 mines")).toBeVisible();
});

test("custom values outlast a switch to another level, right or wrong", async ({ person }) => {
  const { card, field } = await customForm(await person("Ada"));
  for (const values of [
    { Width: "11", Height: "7", Mines: "13" },
    { Width: "12", Height: "6", Mines: "500" },
  ]) {
    for (const [label, value] of Object.entries(values)) await field(label).fill(value);
    await card.getByLabel("Expert").check();
    await expect(field("Width")).toHaveCount(0);
    await card.getByLabel("Custom").check();
    for (const [label, value] of Object.entries(values)) await expect(field(label)).toHaveValue(value);
  }
});

for (const [name, device] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  test(`on a ${name} Play solo stays where it is when a field turns wrong, in every language`, async ({ person }) => {
    const page = await person("Ada", device);
    await customForm(page);
    for (const code of languages) {
      const words = wordsOf(code);
      const card = gameCard(page, words["mines.name"]);
      const place = () => button(card, words["home.solo"]).evaluate((el) => el.getBoundingClientRect().top + scrollY);
      await switchLanguage(page, code);
      // Its sentence is the longest.
      await card.getByLabel(words["mines.noGuess"]).check();
      const before = await place();
      for (const [key, bad, good] of [
        ["mines.width", "2", "20"],
        ["mines.mines", "9999", "40"],
      ]) {
        const field = card.getByLabel(words[key], { exact: true });
        await field.fill(bad);
        await field.blur();
        await expect(card.getByRole("alert")).toBeVisible();
        expect.soft(await place(), `${code}, with ${bad} for ${key}`).toBeCloseTo(before, 0);
        await field.fill(good);
      }
    }
  });
}
