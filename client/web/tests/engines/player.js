// What a player sees and does, in any driver's tab. Every step waits for the element that it needs.

import { expect } from "@playwright/test";

const intervals = [20, 50, 100];

/** Runs in the page: scrolls to an element and gives its middle, or null while a click there would miss it. */
function middleOf({ selector, text }) {
  const matches = [...document.querySelectorAll(selector)].filter((el) => el.getClientRects().length > 0);
  const el = matches.find((el) => !text || el.textContent.trim() === text);
  if (!el || el.disabled) return null;
  el.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
  const { x, y, width, height } = el.getBoundingClientRect();
  const middle = [x + width / 2, y + height / 2];
  return el.contains(document.elementFromPoint(...middle)) ? middle : null;
}

/** Clicks once two looks have found the element in the same place: a screen that is still loading moves. */
async function click(tab, target, buttons) {
  let middle;
  async function isAtRest() {
    const before = middle ?? (await tab.evaluate(middleOf, target));
    middle = await tab.evaluate(middleOf, target);
    return middle !== null && String(middle) === String(before);
  }
  await expect.poll(isAtRest, { intervals, message: `${target.text ?? target.selector} can be clicked` }).toBe(true);
  await tab.click(...middle, buttons);
}

export const clickButton = (tab, text) => click(tab, { selector: "button", text }, ["left"]);
export const clickCell = (tab, n, buttons = ["left"]) => click(tab, { selector: `[data-cell="${n}"]` }, buttons);

export async function clickCells(tab, cells) {
  for (const n of cells) await clickCell(tab, n);
}

/** Goes to a cell by the keys alone, from the corner, and presses `key` there. */
export async function pressAt(tab, { width }, n, key) {
  const arrows = [...Array(n % width).fill("ArrowRight"), ...Array(Math.floor(n / width)).fill("ArrowDown")];
  for (const next of ["Home", "PageUp", ...arrows, key]) await tab.press(next);
}

/** The text of each visible element that matches. */
const textsOf = (tab, selector) =>
  tab.evaluate(
    (selector) =>
      [...document.querySelectorAll(selector)]
        .filter((el) => el.getClientRects().length > 0)
        .map((el) => el.textContent.trim()),
    selector,
  );

export const waitFor = (tab, selector, timeout) =>
  expect
    .poll(() => tab.evaluate((selector) => document.querySelector(selector) !== null, selector), {
      intervals,
      timeout,
      message: `${selector} is on the page`,
    })
    .toBe(true);

export const expectShown = (tab, selector) =>
  expect.poll(() => textsOf(tab, selector), { intervals, message: `${selector} is shown` }).not.toEqual([]);

export const expectHeading = (tab, text) =>
  expect.poll(() => textsOf(tab, "h1, h2, h3"), { intervals }).toContain(text);

function faces() {
  return [...document.querySelectorAll("[data-cell][data-face]")].map(({ dataset }) => dataset.face).join("");
}

export const expectFaces = (tab, wanted) => expect.poll(() => tab.evaluate(faces), { intervals }).toBe(wanted);

/** A cell's background as [red, green, blue, alpha]. A canvas reads it, whatever notation the engine reports. */
export const colourOf = (tab, n) =>
  tab.evaluate((n) => {
    const pen = document.createElement("canvas").getContext("2d");
    pen.fillStyle = "transparent";
    pen.fillStyle = getComputedStyle(document.querySelector(`[data-cell="${n}"]`)).backgroundColor;
    pen.fillRect(0, 0, 1, 1);
    return [...pen.getImageData(0, 0, 1, 1).data];
  }, n);

export async function playChallenge(tab, server, { challenge }) {
  await tab.goto(`${server.url}c/${challenge}`);
  await clickButton(tab, "Play now");
  await waitFor(tab, ".arena.racing [data-cell]");
}

/** Has `host` race `guest` on a known puzzle, and waits out the countdown. */
export async function startRace(host, guest, server, { challenge }) {
  await host.goto(`${server.url}c/${challenge}`);
  await clickButton(host, "Race friends");
  await expectShown(host, ".room-code");
  const [code] = await textsOf(host, ".room-code");
  await guest.goto(`${server.url}r/${code}`);
  await expectShown(guest, ".room-code");
  const alone = await textsOf(host, ".room");
  await clickButton(guest, "Join the race");
  await waitFor(guest, ".room");
  // The guest's arrival moves the host's button.
  await expect.poll(() => textsOf(host, ".room"), { intervals, message: "the host sees the guest" }).not.toEqual(alone);
  await clickButton(host, "Start the race");
  for (const tab of [host, guest]) await waitFor(tab, ".arena.racing [data-cell]");
}
