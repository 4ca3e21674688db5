import { namesOf, neighboursOf } from "./support/atlas.js";
import { expect, PHONE, test } from "./support/fixtures.js";
import { mouse, openAll, touch } from "./support/hands.js";
import { chordSpot, knownBoard, knownMaze } from "./support/puzzles.js";
import { button, cell, cellsWith, expectToFit, playChallenge } from "./support/screens.js";

/** A mine that no number of the opening touches, so that to open it is a guess. */
const farMine = (board) => board.mines.find((n) => !board.around(n).some((near) => board.opening.has(near)));
const figures = (page) => page.locator(".review dd");

// 0 0 0 1 *
// 0 0 1 3 #
// 0 0 1 * *
// 0 0 1 2 2
// 0 0 0 0 0
test("a lost 50/50 is a forced guess, with its odds and a heat map", async ({ person }) => {
  const page = await person("Ada", PHONE);
  await playChallenge(page, knownBoard("--width 5 --height 5 --mines 3", 50));
  await touch.open(page, 4);
  await expect(page.locator(".note")).toHaveText(
    "A forced guess, and as safe as the best one: a 50% chance of a mine. Practise: The best guess",
  );
  await expect(figures(page)).toHaveText(["1/2", /^[\d,.]+$/, "2", "50%"]);
  await button(page, "Heat map").tap();
  const chances = () => page.locator("[data-cell]").evaluateAll((cells) => cells.map(({ dataset }) => dataset.chance));
  await expect.poll(async () => (await chances()).filter((chance) => chance > 0)).toEqual(["50", "50", "100", "100"]);
  expect(await cellsWith(page, ".fatal")).toEqual([4]);
  await expectToFit(page);
  await button(page, "Heat map").tap();
  await expect(cell(page, 4)).toHaveAttribute("data-face", "*");
});

test("a mine opened beside a safe cell is a mistake, and a win has the community's figures", async ({ person }) => {
  const [page, board] = [await person("Ada"), knownBoard("--level beginner", 3)];
  await playChallenge(page, board);
  await mouse.open(page, farMine(board));
  await expect(page.locator(".note")).toHaveText(/^A needless guess, with a \d+% chance.*The green cell is safe/);
  expect((await cellsWith(page, ".hinted")).map(board.isMine)).toEqual([false]);
  await button(page, "Heat map").click();

  // The openings, plus the numbers that touch none.
  const safe = [...board.layout].map((_, n) => n).filter((n) => !board.isMine(n));
  const isZero = (n) => !board.isMine(n) && board.clue(n) === 0;
  const openings = new Set(safe.filter(isZero).map((n) => board.faces([n]))).size;
  const threeBV = openings + safe.filter((n) => !isZero(n) && !board.around(n).some(isZero)).length;
  const clicks = board.clicks.length + 2; // with the opening and a flag
  await playChallenge(page, board);
  await mouse.mark(page, board.mines[0]);
  await openAll(mouse, page, board.clicks);
  const efficiency = `${Math.floor((100 * threeBV) / clicks)}%`;
  await expect(figures(page)).toHaveText([String(threeBV), /^[\d,.]+$/, String(clicks), efficiency]);
  await expect(button(page, "Heat map")).toBeHidden();
});

/**
 * Whether the lit numbers and the lit mines, as the page draws them, allow a cell to be a mine, or to be safe.
 * It tries every layout of the other closed cells beside those numbers.
 */
async function drawingAllows(page, board, target, isMine) {
  const faces = await page.locator("[data-cell]").evaluateAll((cells) => cells.map(({ dataset }) => dataset.face));
  const [numbers, mines] = [await cellsWith(page, ".because"), await cellsWith(page, ".known")];
  expect(mines.filter((n) => faces[n] !== "m")).toEqual([]);
  const free = [...new Set(numbers.flatMap(board.around))].filter(
    (n) => !/\d/.test(faces[n]) && !mines.includes(n) && n !== target,
  );
  return Array.from({ length: 2 ** free.length }).some((_, bits) => {
    const layout = [...mines, ...free.filter((_, i) => (bits >> i) & 1), ...(isMine ? [target] : [])];
    return numbers.every((n) => board.around(n).filter((near) => layout.includes(near)).length === Number(faces[n]));
  });
}

test("a needless guess is explained by what is drawn, on the last board and in the replay", async ({ person }) => {
  const [page, board] = [await person("Ada", PHONE), knownBoard("--level beginner", 3)];
  await playChallenge(page, board);
  await touch.open(page, farMine(board));
  async function expectProof() {
    await expect(page.locator(".note")).toContainText("Each lit mine follows from one number beside it.");
    const [green] = await cellsWith(page, ".hinted");
    expect(await drawingAllows(page, board, green, true)).toBe(false);
    expect(await drawingAllows(page, board, green, false)).toBe(true);
    await expectToFit(page);
  }
  await expectProof();
  await page.getByText("Needless guesses: 1").click();
  await page.locator(".moments li", { hasText: "A needless guess" }).getByText("Replay from").click();
  await expect(page.locator(".replay .fatal")).toHaveAttribute("data-face", "#");
  await expectProof();
});

test("a misread number and a wrong flag each have their own reason, proof and lesson", async ({ person }) => {
  const [page, board] = [await person("Ada"), knownBoard()];
  const closedBy = (n) => board.around(n).filter((near) => !board.opening.has(near));
  const [mine] = closedBy([...board.opening].find((n) => board.clue(n) > 0 && closedBy(n).length === board.clue(n)));
  await playChallenge(page, board);
  await mouse.open(page, mine);
  await expect(page.locator(".note")).toHaveText(/^A misread number.*Practise: Count the closed cells$/);
  await expect(page.locator("[data-cell].because")).toHaveCount(1);
  expect(await drawingAllows(page, board, mine, false)).toBe(false);

  const { number, safe } = chordSpot(board);
  await playChallenge(page, board);
  await mouse.mark(page, safe[0]);
  await mouse.open(page, number);
  await expect(page.locator(".note")).toContainText("A wrong flag");
  expect(await cellsWith(page, ".blamed")).toEqual([safe[0]]);
  await page.locator(".note").getByRole("link").click();
  await expect(page.locator(".exercise")).toBeVisible();
});

test("a lost maze lists the real neighbours of the country where it went wrong", async ({ person }) => {
  const [page, maze] = [await person("Ada", PHONE), knownMaze()];
  await playChallenge(page, maze);
  await touch.step(page, maze.mine);
  const lesson = page.locator(".lesson");
  await expect(lesson.getByRole("heading")).toHaveText("Tanzania: its land neighbours");
  expect((await lesson.locator("li").allTextContents()).map((name) => name.replace("†", "")).sort()).toEqual(
    (await namesOf(page, neighboursOf("TZ"))).sort(),
  );
  await expect(lesson.locator(".way-on")).toHaveText("Mozambique");
  await expectToFit(page);
});

test("a failed review is tried again, then says so, and can be asked for once more", async ({ person }) => {
  const [page, board] = [await person("Ada"), knownBoard()];
  let tries = 0;
  const refusal = { status: 503, json: { code: "unavailable", message: "" } };
  await page.route("**/review/*", (route) => route.fulfill(refusal).then(() => tries++));
  await page.clock.install();
  await playChallenge(page, board);
  await mouse.open(page, board.mines[0]);
  const failure = page.getByText("The review could not be loaded.");
  const hasFailed = () => page.clock.runFor(500).then(() => failure.isVisible());
  await expect.poll(hasFailed, { intervals: [20] }).toBe(true);
  expect(tries).toBeGreaterThanOrEqual(3);

  await page.unroute("**/review/*");
  await button(page, "Try again").click();
  await expect(figures(page)).toHaveCount(4);
  await expect(failure).toBeHidden();
});

test("a review that fails once comes without a click", async ({ person }) => {
  const [page, board] = [await person("Ada"), knownBoard()];
  await page.route("**/review/*", (route) => route.abort(), { times: 1 });
  await playChallenge(page, board);
  await Promise.all([page.waitForEvent("requestfailed"), mouse.open(page, board.mines[0])]);
  await expect(figures(page)).toHaveCount(4);
});
