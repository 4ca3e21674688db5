import { expect, test } from "./support/fixtures.js";
import { middleOf, mouse } from "./support/hands.js";
import { all, chordSpot, knownBoard } from "./support/puzzles.js";
import { cellsWith, faces, playChallenge } from "./support/screens.js";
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

    await chord(safe[0]);
    expect(await faces(page), "on a closed cell").toBe(board.faces());
    await chord(number);
    expect(await faces(page), "too few flags").toBe(board.faces());

    await mouse.mark(page, mine);
    await mouse.mark(page, safe[0]);
    await chord(number);
    await chord(safe[0]);
    expect(await faces(page), "too many flags, and on a flag").toBe(board.faces([], all([mine, safe[0]], "F")));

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
