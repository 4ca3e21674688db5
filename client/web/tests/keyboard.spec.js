import { expect, test } from "./support/fixtures.js";
import { keyboard, mouse } from "./support/hands.js";
import { said } from "./support/party.js";
import { knownBoard } from "./support/puzzles.js";
import {
  button,
  cellsWith,
  closeSheet,
  expectFaces,
  heading,
  openRoomMenu,
  openSettings,
  playChallenge,
} from "./support/screens.js";
import { movesSent } from "./support/wiretap.js";

const BLANK = "#".repeat(81);

/** Presses a key as another layout reports it. */
async function press(page, key, code, windowsVirtualKeyCode) {
  const session = await page.context().newCDPSession(page);
  for (const type of ["rawKeyDown", "keyUp"]) {
    await session.send("Input.dispatchKeyEvent", { type, key, code, windowsVirtualKeyCode });
  }
}

for (const [layout, [flag, flagAt], [restart, restartAt]] of [
  ["Russian", ["а", "KeyF"], ["к", "KeyR"]],
  ["Arabic", ["ب", "KeyF"], ["ق", "KeyR"]],
  ["Dvorak", ["f", "KeyY"], ["r", "KeyO"]],
]) {
  test(`F flags and R restarts on a ${layout} layout`, async ({ person }) => {
    const [page, board] = [await person("Ada"), knownBoard()];
    await playChallenge(page, board);
    await keyboard.mark(page, board.lone[0]);
    await press(page, flag, flagAt);
    expect(await movesSent(page)).toEqual([`flag ${board.lone[0]}`, `question ${board.lone[0]}`]);
    await press(page, restart, restartAt);
    await expectFaces(page, BLANK);
  });
}

test("on Dvorak, the key in F's place is U, and flags nothing", async ({ person }) => {
  const [page, board] = [await person("Ada"), knownBoard()];
  await playChallenge(page, board);
  await keyboard.mark(page, board.lone[0]);
  await press(page, "u", "KeyF");
  expect(await movesSent(page)).toEqual([`flag ${board.lone[0]}`]);
});

for (const key of ["F2", "r", "Space", "Enter"]) {
  test(`${key} starts a new solo game after the end, with the keys on its board`, async ({ person }) => {
    const [page, board] = [await person("Ada"), knownBoard()];
    await playChallenge(page, board);
    await mouse.open(page, board.mines[0]);
    await expect(heading(page, "Game over")).toBeVisible();
    await page.keyboard.press(key);
    await expectFaces(page, BLANK);
    await page.keyboard.press("f");
    expect(await cellsWith(page, "[data-face=F]")).toEqual([40]);
  });
}

test("F2 restarts in mid-game wherever the focus is, and an R that is typed does not", async ({ person }) => {
  const [page, board] = [await person("Ada"), knownBoard()];
  await playChallenge(page, board);
  await button(page, "Zoom in").focus();
  await page.keyboard.press("F2");
  await expectFaces(page, BLANK);

  await playChallenge(page, board);
  await mouse.open(page, board.mines[0]);
  await page.getByLabel("Challenge link").press("r");
  await page.getByLabel("Challenge link").press("Enter");
  await expect(page.locator(".review")).toBeVisible();
  await expect(heading(page, "Game over")).toBeVisible();
});

test("the Enter that follows the last move at once does not wipe the result away", async ({ person }) => {
  const [page, board] = [await person("Ada"), knownBoard()];
  await playChallenge(page, board);
  // Two presses with one time, however long the result takes to come between them.
  const session = await page.context().newCDPSession(page);
  await keyboard.mark(page, board.mines[0]);
  await page.keyboard.press("f");
  const enter = { type: "rawKeyDown", key: "Enter", code: "Enter", timestamp: Date.now() / 1000 };
  await session.send("Input.dispatchKeyEvent", enter);
  await expect(heading(page, "Game over")).toBeVisible();
  await session.send("Input.dispatchKeyEvent", enter);
  await expect(page.locator(".review")).toBeVisible();
  await expect(heading(page, "Game over")).toBeVisible();
});

test("F2 does not give up a daily try", async ({ person }) => {
  const page = await person("Ada");
  await page.goto("daily/mines");
  await button(page, "Play now").click();
  await page.locator(".minefield").press("F2");
  await mouse.mark(page, (await cellsWith(page, '[data-face="#"]'))[0]);
  await expect(page.locator("[data-face=F]")).toHaveCount(1);
  await expect(button(page, "Resign")).toBeVisible();
});

for (const [browser, confirming] of [
  ["Chromium", { key: "Enter", keyCode: 229, isComposing: true }],
  ["Safari", { key: "Enter", keyCode: 229, isComposing: false }],
]) {
  test(`Enter that confirms a candidate submits no field, in ${browser}'s order`, async ({ person }) => {
    const page = await person("Ada");
    async function confirm(field, text) {
      await field.fill(text);
      await field.dispatchEvent("keydown", confirming);
      await expect(field).toBeFocused();
    }
    await page.goto("");
    await openSettings(page);
    await confirm(page.getByLabel("Your name"), "あだ");
    await closeSheet(page);
    await confirm(page.getByLabel("Room code or link"), "ZZZZZZ");
    await button(page, "Race friends").click();
    await openRoomMenu(page);
    await page.getByLabel("Those who know a password").check();
    const password = page.getByLabel("Password", { exact: true });
    await confirm(password, "ひみつ");
    await expect(password).toHaveValue("ひみつ");
    await closeSheet(page);
    const chat = page.getByRole("textbox", { name: "Chat" });
    await confirm(chat, "こんに");
    await chat.fill("こんにちは");
    await chat.press("Enter");
    // Requests are answered in order, so any of the others would have shown by now.
    await expect(said(page)).toHaveText(["こんにちは"]);
    await openRoomMenu(page);
    await expect(page.getByLabel("Anyone with the link")).toBeChecked();
    await expect(page.locator(".toast")).toHaveCount(0);
  });
}
