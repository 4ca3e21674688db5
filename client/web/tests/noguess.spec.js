import { expect, PHONE, test } from "./support/fixtures.js";
import { mouse } from "./support/hands.js";
import { button, cell, closeSheet, heading, openChip, sheet, startRace } from "./support/screens.js";
import { answered } from "./support/wiretap.js";

const noGuessing = (scope) => scope.getByRole("switch", { name: "No guessing" });

async function fill(scope, label, value) {
  await scope.getByLabel(label, { exact: true }).fill(String(value));
  await scope.getByLabel(label, { exact: true }).blur();
}

test("solo is classic until the switch is on, and says how many mines it takes", async ({ person }) => {
  const page = await person("Ada", PHONE);
  const options = sheet(page);
  await page.goto("");
  await button(page, "Play").tap();
  await expect(heading(page, "Minesweeper · Beginner")).toBeVisible();
  await button(page, "Leave").tap();

  await openChip(page);
  await noGuessing(options).check();
  await options.getByLabel("Custom").check();
  await fill(options, "Mines", 93);
  await expect(options.locator(".limits[role=alert]")).toHaveText(
    "With no guessing, a 20×12 board holds from 1 to 92 mines.",
  );
  await fill(options, "Mines", 92);
  await closeSheet(page);
  await button(page, "Play").tap();
  await expect(heading(page, "Minesweeper · 20×12, 92 mines · no guessing")).toBeVisible();
  await mouse.open(page, 0);
  await expect(cell(page, 0)).toHaveAttribute("data-face", "0");
});

test("a race is no-guess by default, and its rules never take invalid custom fields", async ({ person }) => {
  const page = await person("Ada");
  await page.goto("");
  await button(page, "Race friends").click();
  await page.locator(".lobby").waitFor();
  await openChip(page);
  const settings = sheet(page);
  await expect(noGuessing(settings)).toBeChecked();
  await settings.getByLabel("Custom").check();
  await expect(page.locator(".chip")).toContainText("20×12, 40 mines");
  for (const [label, bad, good, problem] of [
    ["Width", 4, 20, "from 5 to 100"],
    ["Mines", 93, 50, "from 1 to 92 mines"],
  ]) {
    const before = await page.locator(".chip").textContent();
    await fill(settings, label, bad);
    await expect(settings.locator(".limits[role=alert]")).toContainText(problem);
    await expect(settings.getByLabel(label, { exact: true })).toHaveAttribute("aria-invalid", "true");
    await answered(page);
    await expect(page.locator(".chip")).toHaveText(before);
    await fill(settings, label, good);
  }
  await closeSheet(page);
  await startRace(page, []);
  await expect(heading(page, "Minesweeper · 20×12, 50 mines · no guessing")).toBeVisible();
});

test("a grade is kept across levels, bounds a custom board, and has its own table", async ({ person }) => {
  const page = await person("Ada", PHONE);
  const options = sheet(page);
  await page.goto("");
  await openChip(page);
  await expect(options.getByLabel("Hard")).toHaveCount(0);
  await noGuessing(options).check();
  await options.getByLabel("Hard").check();
  await options.getByLabel("Custom").check();
  await fill(options, "Mines", 20);
  await expect(options.locator(".limits[role=alert]")).toContainText(
    "With no guessing, a 20×12 board holds from 29 to 60 mines.",
  );
  await options.getByLabel("Beginner").check();
  await closeSheet(page);
  await button(page, "Play").tap();
  await expect(heading(page, "Minesweeper · Beginner · Hard")).toBeVisible();
  await mouse.open(page, 40);
  await expect(cell(page, 40)).toHaveAttribute("data-face", "0");
  await page.goto("records");
  await openChip(page);
  await expect(page.getByRole("option", { name: /Beginner · Hard/ })).toHaveCount(1);
});
