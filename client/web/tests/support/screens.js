// Finding things on the page, and the ways into a game.

import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { answered } from "./wiretap.js";

export const button = (scope, name) => scope.getByRole("button", { name, exact: true }).first();
export const heading = (page, name) => page.getByRole("heading", { name, exact: true });
export const link = (scope, name) => scope.getByRole("link", { name, exact: true });
export const sheet = (page) => page.getByRole("dialog").last();
export const tab = (page, name) => link(page.locator("nav"), name);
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
export async function upload(page, bytes) {
  await page.locator(".home").waitFor();
  const input = page.locator("input[type=file]");
  if ((await input.count()) === 0) await page.locator(".home .stack > .tiled button").last().click(); // a phone has it under More
  await input.setInputFiles({ name: "board.mbf", mimeType: "application/octet-stream", buffer: Buffer.from(bytes) });
}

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

/** Closes the uppermost sheet, in any language, and waits until the browser has dropped its entry from the history. */
export async function closeSheet(page) {
  const open = await page.locator("dialog").count();
  await sheet(page).locator(":scope > .actions button").first().click();
  await page.waitForFunction((open) => (history.state?.sheets ?? 0) < open, open);
}

/** Opens the line that shows a choice: home's options, a room's rules, or a table's filter. */
export const openChip = (page) => page.locator("main .chip").first().click();

/** Checks the options with these labels in the sheet of the page's chip. A label in a list must match exactly. */
export async function choose(page, ...options) {
  await openChip(page);
  for (const option of options) {
    const [label] = [option].flat();
    await sheet(page)
      .getByLabel(label, { exact: Array.isArray(option) })
      .first()
      .check();
  }
  await closeSheet(page);
}

/** Chooses a game and its options on the home page. */
export async function chooseGame(page, game, ...options) {
  await page.getByRole("radio", { name: game }).check();
  if (options.length > 0) await choose(page, ...options);
}

/** Starts a fresh game from the home page, having checked the options with these labels. */
export async function playSolo(page, game, ...options) {
  await page.goto("");
  await chooseGame(page, game, ...options);
  await button(page, "Play").click();
  await cell(page, 0).waitFor();
}

/** Presses a button that asks first, and agrees. */
export async function confirm(page, name, yes = name) {
  await button(page, name).click();
  await button(sheet(page), yes).click();
}

/** A browser's first hint, which comes with a warning. */
export const takeHint = (page) => confirm(page, "Hint", "Take the hint");

/** Goes home without loading the page, and so without leaving the room. */
export const goHome = (page) => link(page, "Flagrace").click();

export async function openOwnPage(page) {
  await goHome(page); // a round has no tabs
  await tab(page, "Me").click();
  await button(page, "Your data").waitFor();
}

export async function openOwnData(page) {
  await openOwnPage(page);
  await button(page, "Your data").click();
}

export const openSettings = (page) => page.locator("header button").click();
export const openRoomMenu = (page) => button(page, "This room").click();

/** Does something in the room's menu, and closes it again. */
export async function inRoomMenu(page, act) {
  await openRoomMenu(page);
  const result = await act(sheet(page));
  if (await page.locator("dialog").count()) await closeSheet(page);
  return result;
}

export async function addBot(page, strength) {
  await button(page, "Add a bot").click();
  await button(sheet(page), strength).click();
  await page.getByRole("dialog", { name: "Add a bot" }).waitFor({ state: "detached" });
}

/** The invitation of the room whose lobby is shown. A phone has it in the room's menu. */
export async function invitationLink(page) {
  await page.locator(".lobby").waitFor();
  const read = (scope) => scope.getByLabel("Invitation link").inputValue();
  return (await page.locator(".lobby.columns").count()) ? read(page) : inRoomMenu(page, read);
}

/** Erases the player's data, and waits for the reload that follows. */
export async function erase(page) {
  await openOwnData(page);
  await Promise.all([page.waitForEvent("load"), confirm(page, "Erase my results")]);
  await button(page, "Your data").waitFor();
}

/** Runs in the page. It does not click, so it works on a big screen and over a sheet, and the focus returns to where it was. */
async function pickLanguage(code) {
  const until = async (holds) => {
    while (!holds()) await new Promise((resolve) => setTimeout(resolve, 5));
  };
  await until(() => document.querySelector("header button:not([data-busy])"));
  const open = document.querySelectorAll("dialog").length;
  document.querySelector("header button").click();
  await until(() => document.querySelectorAll("dialog")[open]);
  const settings = document.querySelectorAll("dialog")[open];
  Object.assign(settings.querySelector("select"), { value: code }).dispatchEvent(new Event("change"));
  await until(() => document.documentElement.lang === code && history.state?.sheets > open);
  settings.close();
  await until(() => (history.state?.sheets ?? 0) === open);
  await new Promise(requestAnimationFrame);
}

/** Works in any language. */
export const switchLanguage = (page, code) => page.evaluate(pickLanguage, code);

/** Creates a room for a known puzzle, and returns its invitation link. */
export async function hostRoom(page, { challenge, live }) {
  await page.goto(`c/${challenge}`);
  await button(page, "Race friends").click();
  const address = await invitationLink(page);
  if (live) await choose(page, ["Live"]);
  return address;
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
