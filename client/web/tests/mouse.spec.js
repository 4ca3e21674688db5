import { expect, test } from "./support/fixtures.js";
import { middleOf, mouse } from "./support/hands.js";
import { all, chordSpot, knownBoard } from "./support/puzzles.js";
import { button, cellsWith, expectFaces, faces, playChallenge } from "./support/screens.js";
import { answered, movesSent } from "./support/wiretap.js";

const orders = [
  ["left", "right"],
  ["right", "left"],
];
const chords = [...orders.flatMap((down) => orders.map((up) => ({ down, up }))), { down: ["middle"], up: ["middle"] }];

async function press(page, n, buttons) {
  await page.mouse.move(...(await middleOf(page, n)));
  for (const button of buttons) await page.mouse.down({ button });
}

async function release(page, buttons) {
  for (const button of buttons) await page.mouse.up({ button });
  await answered(page);
  expect(await cellsWith(page, ".pressed"), "cells left pressed").toEqual([]);
}

for (const { down, up } of chords) {
  test(`${down.join(", ")} down and ${up.join(", ")} up chords, and does nothing else`, async ({ person }) => {
    const [page, board] = [await person("Ada"), knownBoard()];
    const { number, mine, safe } = chordSpot(board);
    const chord = async (n) => {
      await press(page, n, down);
      await release(page, up);
    };
    await playChallenge(page, board);

    await chord(number);
    expect(await faces(page), "too few flags").toBe(board.faces());

    await mouse.mark(page, mine);
    await mouse.mark(page, safe[0]);
    await chord(number);
    expect(await faces(page), "too many flags").toBe(board.faces([], all([mine, safe[0]], "F")));

    await mouse.mark(page, safe[0]);
    await press(page, number, down);
    expect(await cellsWith(page, ".pressed")).toEqual(safe);
    await release(page, up);
    expect(await faces(page), "the exact count").toBe(board.faces(safe, { [mine]: "F" }));
  });
}

test("a press follows the pointer, and one let go off the board opens nothing", async ({ person }) => {
  const [page, board] = [await person("Ada"), knownBoard()];
  await playChallenge(page, board);
  await press(page, board.lone[0], ["left"]);
  await page.mouse.move(...(await middleOf(page, board.lone[1])));
  expect(await cellsWith(page, ".pressed")).toEqual([board.lone[1]]);
  await page.mouse.move(2, 300);
  await release(page, ["left"]);
  expect(await movesSent(page)).toEqual([]);
});

test("a flag stays when the left button joins it and slides on to chord", async ({ person }) => {
  const [page, board] = [await person("Ada"), knownBoard()];
  const { number, mine, safe } = chordSpot(board);
  await playChallenge(page, board);
  await press(page, mine, ["right", "left"]);
  await page.mouse.move(...(await middleOf(page, number)));
  await release(page, ["left", "right"]);
  expect(await movesSent(page)).toEqual([`flag ${mine}`, `chord ${number}`]);
  expect(await faces(page)).toBe(board.faces(safe, { [mine]: "F" }));
});

test("after a chord, the button that is still down opens nothing, and chords again with the other", async ({
  person,
}) => {
  const [page, board] = [await person("Ada"), knownBoard()];
  const { number, safe } = chordSpot(board);
  await playChallenge(page, board);
  await press(page, number, ["left", "right"]);
  await page.mouse.up({ button: "right" });
  await page.mouse.down({ button: "right" });
  await page.mouse.up({ button: "right" });
  await answered(page);
  await page.mouse.move(...(await middleOf(page, safe[0])));
  await release(page, ["left"]);
  expect(await movesSent(page)).toEqual([`chord ${number}`, `chord ${number}`]);
});

test("a chord on a cell whose opening is still on its way is not dropped", async ({ person, gateway }) => {
  const [page, board] = [await person("Ada", { baseURL: gateway.url }), knownBoard()];
  const closedAround = (n) => board.around(n).filter((other) => !board.opening.has(other));
  const number = board.lone.find((n) => closedAround(n).some((other) => !board.isMine(other)));
  const [mines, safe] = [true, false].map((mine) => closedAround(number).filter((n) => board.isMine(n) === mine));
  await playChallenge(page, board);
  gateway.holdReplies();
  await mouse.open(page, number);
  for (const n of mines) await mouse.mark(page, n);
  await mouse.open(page, number);
  gateway.releaseReplies();
  await expectFaces(page, board.faces([number, ...safe], all(mines, "F")));
});

test("no browser menu opens on the board's frame, or where a right press slides off to", async ({ person }) => {
  const page = await person("Ada");
  await playChallenge(page, knownBoard());
  await page.evaluate(() => {
    window.menus = [];
    addEventListener("contextmenu", (event) => setTimeout(() => window.menus.push(!event.defaultPrevented)));
  });
  const { x, y } = await page.locator(".scroller").boundingBox();
  await page.mouse.click(x + 1, y + 40, { button: "right" });
  await page.mouse.click(x - 8, y + 40, { button: "right" });
  await page.locator(".brand").dispatchEvent("contextmenu"); // as Windows does, when the button comes up
  await page.locator(".brand").click({ button: "right" });
  await expect.poll(() => page.evaluate(() => window.menus)).toEqual([false, false, false, true]);
});

async function prefer(page, choose) {
  await button(page, "Settings").click();
  await choose(page.getByRole("dialog"));
  await page.reload(); // it is remembered
  await page.locator("[data-face]").first().waitFor();
}

test("with question marks off, a second right click clears the flag", async ({ person }) => {
  const [page, board] = [await person("Ada"), knownBoard()];
  await playChallenge(page, board);
  await prefer(page, (dialog) => dialog.getByLabel("Question marks").uncheck());
  for (let i = 0; i < 3; i++) await mouse.mark(page, board.lone[0]);
  expect(await movesSent(page)).toEqual(["flag", "none", "flag"].map((mark) => `${mark} ${board.lone[0]}`));
});

test("with left-click chords off, only both buttons chord", async ({ person }) => {
  const [page, board] = [await person("Ada"), knownBoard()];
  const { number } = chordSpot(board);
  await playChallenge(page, board);
  await prefer(page, (dialog) => dialog.getByLabel("A left click on a number").uncheck());
  await mouse.open(page, number);
  expect(await movesSent(page)).toEqual([]);
  await press(page, number, ["left", "right"]);
  await release(page, ["left", "right"]);
  expect(await movesSent(page)).toEqual([`chord ${number}`]);
});

test("on press, a cell opens as the button goes down, and its release does nothing", async ({ person }) => {
  const [page, board] = [await person("Ada"), knownBoard()];
  await playChallenge(page, board);
  await prefer(page, (dialog) => dialog.getByLabel("On press").check());
  await press(page, board.lone[0], ["left"]);
  await expectFaces(page, board.faces([board.lone[0]]));
  await release(page, ["left"]);
  expect(await movesSent(page)).toEqual([`reveal ${board.lone[0]}`]);
});

test("cells take the chosen size, from 16 to 64 px, and the grey skin", async ({ person }) => {
  const [page, board] = [await person("Ada"), knownBoard()];
  const closed = page.locator('[data-face="#"]').first();
  await playChallenge(page, board);
  for (const size of [16, 64]) {
    await prefer(page, (dialog) => dialog.getByLabel("Cell size").fill(String(size)));
    await expect(closed).toHaveCSS("width", `${size}px`);
  }
  await prefer(page, (dialog) => dialog.getByLabel("Classic grey skin").check());
  await page.mouse.move(0, 0);
  await expect(closed).toHaveCSS("background-color", "rgb(192, 192, 192)");
});
