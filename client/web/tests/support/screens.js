// Finding things on the page, and the ways into a game.

import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { answered } from "./wiretap.js";

export const button = (scope, name) => scope.getByRole("button", { name, exact: true }).first();
export const heading = (page, name) => page.getByRole("heading", { name, exact: true });
export const link = (scope, name) => scope.getByRole("link", { name, exact: true });
export const gameCard = (page, name) => page.getByRole("region", { name });
export const cell = (page, n) => page.locator(`[data-cell="${n}"]`);
export const gauge = (page, name) => page.locator(`[data-gauge="${name}"]`);
export const verdict = (page) => page.locator(".verdict");
export const connection = (page) => page.locator(".connection");
export const lane = (page, name) => page.locator(".lane", { hasText: name });
export const member = (page, name) => page.locator(".members li", { hasText: name });
export const standings = (page) => page.locator(".lane bdi");
export const rows = (page) => page.locator(".rows li");
export const toast = (page) => page.locator(".toast");
export const ranking = (page) => page.locator(".ranking");
/** One of the figures under "Your statistics". */
export const statistic = (page, name) => page.locator(`.afterword dt:text-is("${name}") + dd`);
export const progressOf = (page, name) =>
  lane(page, name)
    .locator("progress")
    .evaluate((bar) => bar.value);

/** "Ada wins", with the marks that isolate a name's direction. */
export const wins = (name) => `\u2068${name}\u2069 wins`;

/** One character a cell: the wire's faces, "o" on its way, "m" a shown mine, "x" a wrong flag. */
export const faces = (page) =>
  page.locator("[data-face]").evaluateAll((cells) => cells.map(({ dataset }) => dataset.face).join(""));

export const expectFaces = (page, wanted) => expect.poll(() => faces(page), { intervals: [20, 50, 100] }).toBe(wanted);

/** The cells of the full-size board that match a selector. */
export const cellsWith = (page, selector) =>
  page.locator(`[data-cell]${selector}`).evaluateAll((cells) => cells.map(({ dataset }) => Number(dataset.cell)));

export const sorted = (cells) => [...cells].sort((a, b) => a - b);

export async function clockSeconds(page) {
  const [minutes, seconds] = (await gauge(page, "time").textContent()).split(":").map(Number);
  return minutes * 60 + seconds;
}

/** Clicks, and returns the file that the browser saves. */
export async function download(control) {
  const [file] = await Promise.all([control.page().waitForEvent("download"), control.click()]);
  const path = await file.path();
  return { path, name: file.suggestedFilename(), bytes: readFileSync(path) };
}

/** Opens these bytes as a board's file, on the home page. */
export const upload = (page, bytes) =>
  page
    .locator("input[type=file]")
    .setInputFiles({ name: "board.mbf", mimeType: "application/octet-stream", buffer: Buffer.from(bytes) });

/** A phone's browser widens its window to hold what overflows, so this compares with the device. */
export async function expectToFit(page) {
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(
    page.viewportSize().width,
  );
}

/** The challenge link of a finished round, in its parts. */
export async function challengeLink(page) {
  const href = await page.getByLabel("Challenge link").inputValue();
  const { origin, pathname, searchParams } = new URL(href);
  return { href, bare: origin + pathname, result: searchParams.get("result"), player: searchParams.get("player") };
}

export async function playChallenge(page, { challenge }) {
  await page.goto(`c/${challenge}`);
  await button(page, "Play now").click();
  await cell(page, 0).waitFor();
}

/** Starts a fresh game from the home page, having checked the options with these labels. */
export async function playSolo(page, game, ...options) {
  await page.goto("");
  for (const option of options) await gameCard(page, game).getByLabel(option).check();
  await button(gameCard(page, game), "Play solo").click();
  await cell(page, 0).waitFor();
}

/** Presses a button that asks first, and agrees. */
export async function confirm(page, name, yes = name) {
  await button(page, name).click();
  await button(page.getByRole("dialog"), yes).click();
}

/** A browser's first hint, which comes with a warning. */
export const takeHint = (page) => confirm(page, "Hint", "Take the hint");

/** Goes home without loading the page, and so without leaving the room. */
export const goHome = (page) => link(page, "Flagrace").click();

export async function openOwnPage(page) {
  await goHome(page);
  await link(page, "My page").click();
  await heading(page, "Your data").waitFor();
}

/** Erases the player's data, and waits for the reload that follows. */
export async function erase(page) {
  await openOwnPage(page);
  await Promise.all([page.waitForEvent("load"), confirm(page, "Erase my results")]);
  await heading(page, "Your data").waitFor();
}

/** Works in any language, and leaves the focus where it is. */
export async function switchLanguage(page, code) {
  await page.locator("header select").selectOption(code);
  await expect(page.locator("html")).toHaveAttribute("lang", code);
}

/** Creates a room for a known puzzle, and returns its invitation link. */
export async function hostRoom(page, { challenge, live }) {
  await page.goto(`c/${challenge}`);
  await button(page, "Race friends").click();
  if (live) await page.getByLabel("Live", { exact: true }).check();
  return page.getByLabel("Invitation link").inputValue();
}

export async function enter(page, address, how = "Join the race") {
  await page.goto(address);
  await button(page, how).click();
  await page.locator(".room").waitFor({ state: "attached" });
}

export async function startRace(host, guests, how = "Start the race") {
  await answered(host);
  await button(host, how).click();
  for (const page of [host, ...guests]) await page.locator(".arena.racing").waitFor();
}

/** Has the first page host the others on a known puzzle, and starts. */
export async function race(puzzle, host, ...guests) {
  const address = await hostRoom(host, puzzle);
  for (const guest of guests) await enter(guest, address);
  await startRace(host, guests);
  return address;
}

/** Gives a function that lists every different state of the board from now on, as `faces` would. */
export async function filmBoard(page) {
  const film = await page.evaluateHandle(() => {
    const states = [];
    function note() {
      const faces = [...document.querySelectorAll("[data-face]")].map(({ dataset }) => dataset.face).join("");
      if (faces !== states.at(-1)) states.push(faces);
    }
    new MutationObserver(note).observe(document.body, { subtree: true, childList: true, attributes: true });
    note();
    return states;
  });
  return () => film.jsonValue();
}
