// The form for a custom board.

import { DESKTOP, expect, PHONE, test } from "./support/fixtures.js";
import { mouse } from "./support/hands.js";
import { knownBoard } from "./support/puzzles.js";
import {
  button,
  chooseGame,
  closeSheet,
  heading,
  openChip,
  playChallenge,
  sheet,
  switchLanguage,
} from "./support/screens.js";
import { languages, wordsOf } from "./support/words.js";

async function chooseCustom(page) {
  await openChip(page);
  const form = sheet(page);
  await form.getByLabel("Custom").check();
  return { form, field: (label) => form.getByLabel(label, { exact: true }) };
}

async function customForm(page) {
  await page.goto("");
  await chooseGame(page, "Minesweeper");
  return chooseCustom(page);
}

/** The form under a solo result, which has a Play button of its own. */
async function formAfterGame(page) {
  const board = knownBoard();
  await playChallenge(page, board);
  await mouse.open(page, board.mines[0]);
  return chooseCustom(page);
}

test("Play focuses the field that is wrong, and keeps what was typed", async ({ person }) => {
  const { form, field } = await formAfterGame(await person("Ada"));
  for (const [label, bad, good] of [
    ["Width", "101", "10"],
    ["Height", "4", "8"],
    ["Height", "", "8"],
    ["Mines", "72", "12"],
  ]) {
    await field(label).fill(bad);
    await button(form, "Play").click();
    await expect(field(label)).toBeFocused();
    await expect(field(label)).toHaveValue(bad);
    await expect(form.locator("[aria-invalid=true]")).toHaveCount(1);
    await field(label).fill(good);
  }
  await button(form, "Play").click();
  await expect(heading(form.page(), "Minesweeper · 10×8, 12 mines")).toBeVisible();
});

test("home never plays a board other than the one that its chip shows", async ({ person }) => {
  const page = await person("Ada");
  const { form, field } = await customForm(page);
  for (const [label, value] of Object.entries({ Width: "10", Height: "8", Mines: "12" }))
    await field(label).fill(value);
  await field("Width").fill("101");
  await expect(field("Width")).toHaveAttribute("aria-invalid", "true");
  await expect(form.locator(".limits[role=alert]")).toBeVisible();
  await closeSheet(page);
  await expect(page.locator("main .chip")).toHaveText("Options: 10×8, 12 mines");
  await button(page, "Play").click();
  await expect(heading(page, "Minesweeper · 10×8, 12 mines")).toBeVisible();
});

test("custom values outlast a switch to another level, right or wrong", async ({ person }) => {
  const { form, field } = await customForm(await person("Ada"));
  for (const values of [
    { Width: "11", Height: "7", Mines: "13" },
    { Width: "12", Height: "6", Mines: "500" },
  ]) {
    for (const [label, value] of Object.entries(values)) await field(label).fill(value);
    await form.getByLabel("Expert").check();
    await expect(field("Width")).toHaveCount(0);
    await form.getByLabel("Custom").check();
    for (const [label, value] of Object.entries(values)) await expect(field(label)).toHaveValue(value);
  }
});

for (const [name, device] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  test(`on a ${name} Play stays where it is when a field turns wrong, in every language`, async ({ person }) => {
    const page = await person("Ada", device);
    const { form } = await formAfterGame(page);
    for (const code of languages) {
      const words = wordsOf(code);
      const place = () => button(form, words["home.solo"]).evaluate((el) => el.getBoundingClientRect().top);
      await switchLanguage(page, code);
      // Its sentence is the longest.
      await form.getByLabel(words["mines.noGuess"]).check();
      const before = await place();
      for (const [key, bad, good] of [
        ["mines.width", "2", "20"],
        ["mines.mines", "9999", "40"],
      ]) {
        const field = form.getByLabel(words[key], { exact: true });
        await field.fill(bad);
        await field.blur();
        await expect(form.locator(".limits[role=alert]")).toBeVisible();
        expect.soft(await place(), `${code}, with ${bad} for ${key}`).toBeCloseTo(before, 0);
        await field.fill(good);
      }
    }
  });
}
