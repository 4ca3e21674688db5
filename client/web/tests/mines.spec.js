import { expect, test } from "./support/fixtures.js";
import { hands, mouse, openAll } from "./support/hands.js";
import { all, chordSpot, knownBoard } from "./support/puzzles.js";
import {
  button,
  cell,
  closeSheet,
  expectFaces,
  faces,
  gauge,
  heading,
  openChip,
  openOwnPage,
  playChallenge,
  race,
  rows,
  sheet,
  verdict,
} from "./support/screens.js";
import { answered } from "./support/wiretap.js";

for (const hand of hands) {
  test(`by ${hand.name}, a flag never opens and a chord needs the exact count`, async ({ person }) => {
    const [page, board] = [await person("Ada", hand.device), knownBoard()];
    const { number, mine, safe } = chordSpot(board);
    const twoFlags = board.faces([], all([mine, safe[0]], "F"));
    await playChallenge(page, board);

    await hand.open(page, number);
    await answered(page);
    expect(await faces(page), "too few flags").toBe(board.faces());

    await hand.mark(page, mine);
    await hand.mark(page, safe[0]);
    await hand.open(page, number);
    await answered(page);
    expect(await faces(page), "too many flags").toBe(twoFlags);

    await openAll(hand, page, [mine, safe[0]]);
    await answered(page);
    expect(await faces(page), "flagged cells").toBe(twoFlags);

    // A question mark is not a flag: it does not count, and it opens.
    await hand.mark(page, safe[0]);
    await hand.open(page, number);
    await answered(page);
    expect(await faces(page), "the exact count").toBe(board.faces(safe, { [mine]: "F" }));
  });
}

test("marks cycle, and the count of mines less flags can go negative", async ({ person }) => {
  const [page, board] = [await person("Ada"), knownBoard()];
  await playChallenge(page, board);
  for (const [face, left] of [
    ["F", "9"],
    ["?", "10"],
    ["#", "10"],
  ]) {
    await mouse.mark(page, board.lone[0]);
    await expect(cell(page, board.lone[0])).toHaveAttribute("data-face", face);
    await expect(gauge(page, "mines")).toHaveText(left);
  }
  for (const n of [...board.mines, board.lone[0]]) await mouse.mark(page, n);
  await expect(gauge(page, "mines")).toHaveText("-1");
});

test("a wrong flag makes a chord open a mine, and the end shows the mines, the hit one and that flag", async ({
  person,
}) => {
  const [page, board] = [await person("Ada"), knownBoard()];
  const { number, mine, safe } = chordSpot(board);
  const flagged = board.mines.findLast((n) => !board.around(number).includes(n));
  await playChallenge(page, board);
  await mouse.mark(page, flagged);
  await mouse.mark(page, safe[0]);
  await mouse.open(page, number);
  await expect(heading(page, "Game over")).toBeVisible();
  const shown = Object.entries([...(await faces(page))]).filter(([, face]) => "m*Fx".includes(face));
  expect(Object.fromEntries(shown)).toEqual({ ...all(board.mines, "m"), [mine]: "*", [flagged]: "F", [safe[0]]: "x" });
});

test("a racer who is out sees no mines while another races", async ({ person }) => {
  const [ada, lin, board] = [await person("Ada"), await person("Lin"), knownBoard()];
  const [hit, wrong] = [board.mines[0], board.lone[0]];
  await race(board, ada, lin);
  await mouse.mark(ada, wrong);
  await mouse.open(ada, hit);
  await expect(verdict(ada)).toContainText("The others are still racing.");
  await expectFaces(ada, board.faces([], { [hit]: "*", [wrong]: "F" }));
  await ada.reload();
  await expectFaces(ada, board.faces([], { [hit]: "*", [wrong]: "F" }));
  await expect(ada.getByLabel("Challenge link")).toHaveCount(0);

  await mouse.open(lin, hit);
  await expectFaces(ada, board.faces([], { ...all(board.mines, "m"), [hit]: "*", [wrong]: "x" }));
});

test("a custom size can be typed from field to field", async ({ person }) => {
  const page = await person("Ada");
  await page.goto("");
  await openChip(page);
  const options = sheet(page);
  await options.getByLabel("Custom").check();
  for (const [label, value] of [
    ["Width", "10"],
    ["Height", "8"],
    ["Mines", "12"],
  ]) {
    await page.keyboard.press("Tab");
    await expect(options.getByLabel(label)).toBeFocused();
    await page.keyboard.type(value);
  }
  await closeSheet(page);
  await button(page, "Play").click();
  await expect(heading(page, "Minesweeper · 10×8, 12 mines")).toBeVisible();
});

test("more mines than fit are refused at once, and the most that fit are played", async ({ person }) => {
  const page = await person("Ada");
  await page.goto("");
  await openChip(page);
  const options = sheet(page);
  await options.getByLabel("Custom").check();
  await options.getByLabel("Width").fill("5");
  await options.getByLabel("Height").fill("5");
  await options.getByLabel("Mines").fill("17");
  await expect(options.locator(".limits[role=alert]")).toHaveText("A 5×5 board holds from 1 to 16 mines.");
  await expect(options.getByLabel("Mines")).toBeFocused();
  await expect(options.getByLabel("Mines")).toHaveAttribute("aria-invalid", "true");
  await expect(page.locator(".chip")).not.toContainText("17 mines");

  await options.getByLabel("Mines").fill("16");
  await closeSheet(page);
  await button(page, "Play").click();
  await expect(gauge(page, "mines")).toHaveText("16");
  await mouse.open(page, 12);
  await expect(heading(page, "Solved!")).toBeVisible();
});

test("New game gives up the game in hand for a fresh board", async ({ person }) => {
  const page = await person("Ada");
  await playChallenge(page, knownBoard());
  await button(page, "New game").click();
  await expectFaces(page, "#".repeat(81));
  await button(page, "Leave").click();
  await openOwnPage(page);
  await expect(rows(page)).toHaveText([/Beginner.*Solo.*Resigned/]);
});
