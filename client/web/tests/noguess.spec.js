import { expect, PHONE, test } from "./support/fixtures.js";
import { mouse } from "./support/hands.js";
import { button, cell, gameCard, heading, startRace } from "./support/screens.js";

const noGuessing = (scope) => scope.getByRole("switch", { name: "No guessing" });

async function fill(scope, label, value) {
  await scope.getByLabel(label, { exact: true }).fill(String(value));
  await scope.getByLabel(label, { exact: true }).blur();
}

test("solo is classic until the switch is on, and says how many mines it takes", async ({ person }) => {
  const page = await person("Ada", PHONE);
  const card = gameCard(page, "Minesweeper");
  await page.goto("");
  await button(card, "Play solo").tap();
  await expect(heading(page, "Minesweeper · Beginner")).toBeVisible();
  await button(page, "Leave").tap();

  await noGuessing(card).check();
  await card.getByLabel("Custom").check();
  await fill(card, "Mines", 93);
  await expect(card.getByRole("alert")).toHaveText("With no guessing, a 20×12 board holds from 1 to 92 mines.");
  await fill(card, "Mines", 92);
  await button(card, "Play solo").tap();
  await expect(heading(page, "Minesweeper · 20×12, 92 mines · no guessing")).toBeVisible();
  await mouse.open(page, 0);
  await expect(cell(page, 0)).toHaveAttribute("data-face", "0");
});

test("a race is no-guess by default, and does not start on invalid custom fields", async ({ person }) => {
  const page = await person("Ada");
  await page.goto("");
  await button(gameCard(page, "Minesweeper"), "Race friends").click();
  const settings = page.locator("#settings");
  await expect(noGuessing(settings)).toBeChecked();
  await settings.getByLabel("Custom").check();
  for (const [label, bad, good, problem] of [
    ["Width", 4, 20, "from 5 to 100"],
    ["Mines", 93, 50, "from 1 to 92 mines"],
  ]) {
    await fill(settings, label, bad);
    await button(page, "Start the race").click();
    await expect(settings.getByRole("alert")).toContainText(problem);
    await expect(settings.getByLabel(label, { exact: true })).toBeFocused();
    await fill(settings, label, good);
  }
  await startRace(page, []);
  await expect(heading(page, "Minesweeper · 20×12, 50 mines · no guessing")).toBeVisible();
});

test("a grade is kept across levels, bounds a custom board, and has its own table", async ({ person }) => {
  const page = await person("Ada", PHONE);
  const card = gameCard(page, "Minesweeper");
  await page.goto("");
  await expect(card.getByLabel("Hard")).toHaveCount(0);
  await noGuessing(card).check();
  await card.getByLabel("Hard").check();
  await card.getByLabel("Custom").check();
  await fill(card, "Mines", 20);
  await expect(card.getByRole("alert")).toContainText("With no guessing, a 20×12 board holds from 29 to 60 mines.");
  await card.getByLabel("Beginner").check();
  await button(card, "Play solo").tap();
  await expect(heading(page, "Minesweeper · Beginner · Hard")).toBeVisible();
  await mouse.open(page, 40);
  await expect(cell(page, 40)).toHaveAttribute("data-face", "0");
  await page.goto("records");
  await expect(page.getByRole("option", { name: /Beginner · Hard/ })).toHaveCount(1);
});
