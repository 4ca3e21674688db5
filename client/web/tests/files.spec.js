import { expect, test } from "./support/fixtures.js";
import { mouse, openAll } from "./support/hands.js";
import { knownBoard } from "./support/puzzles.js";
import { SAMPLE_CLICKS, sampleReplay } from "./support/replays.js";
import {
  button,
  cell,
  cellsWith,
  download,
  faces,
  heading,
  lane,
  link,
  playChallenge,
  upload,
} from "./support/screens.js";

test("a finished board is saved as MBF, and the file plays as the same board", async ({ person }) => {
  const [page, board] = [await person("Ada"), knownBoard()];
  await playChallenge(page, board);
  await mouse.open(page, board.mines[0]);
  const file = await download(link(page, "Save as MBF"));
  expect(file.name).toMatch(/\.mbf$/);
  expect([...file.bytes]).toEqual([9, 9, 0, 10, ...board.mines.flatMap((n) => [n % 9, Math.floor(n / 9)])]);

  await button(page, "Leave").click();
  await upload(page, file.bytes);
  await button(page, "Play now").click();
  await cell(page, 0).waitFor();
  const closed = [...(await faces(page))].flatMap((face, n) => (face === "#" && !board.isMine(n) ? [n] : []));
  await openAll(mouse, page, closed);
  await expect(heading(page, "Solved!")).toBeVisible();
  expect((await download(link(page, "Save as MBF"))).bytes).toEqual(file.bytes);
});

test("a file that is no board gets a message that names the fault", async ({ person }) => {
  const page = await person("Ada");
  await page.goto("");
  for (const [bytes, fault] of [
    [[], "not an MBF file, or it is cut short"],
    [[9, 9, 0, 1, 9, 0], "One of its mines lies off the board."],
    [[9, 9, 0, 2, 1, 1], "not an MBF file, or it is cut short"],
    [[9, 9, 0, 2, 1, 1, 1, 1], "Two of its mines are on one cell."],
    [[2, 9, 0, 1, 0, 0], "5 to 100"],
    [Buffer.from("%PDF-1.7\n"), "It is a document"],
    [sampleReplay().subarray(0, 60), "It is a replay that is cut short."],
    [Buffer.alloc(1_100_000), "far too large"],
  ]) {
    await upload(page, bytes);
    await expect(page.locator(".toast").last()).toContainText(fault);
  }
});

test("a board as hex text can be pasted where a code goes", async ({ person }) => {
  const page = await person("Ada");
  await page.goto("");
  await page.getByLabel("Room code or link").fill("06 05 00 02 05 00 00 01");
  await page.keyboard.press("Enter");
  await expect(page.locator(".puzzle-name")).toContainText("6×5");
});

test("a dropped replay is stepped through, reviewed, kept over a reload and raced", async ({ person }) => {
  const page = await person("Lin");
  await page.goto("learn");
  await page.locator(".lessons").waitFor();
  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const carried = new DataTransfer();
      carried.items.add(new File([new Uint8Array(bytes)], "game.evf"));
      return carried;
    },
    [...sampleReplay()],
  );
  await page.dispatchEvent("main", "drop", { dataTransfer });
  await expect(page.locator("h1")).toContainText("Ada <i>L</i>");

  await button(page, "The next move").click();
  await page.getByLabel("Position").press("ArrowRight");
  await expect.poll(() => cellsWith(page, ".did-reveal")).toEqual([SAMPLE_CLICKS[2]]);
  await button(page, "The move before").click();
  await expect.poll(() => cellsWith(page, ".did-reveal")).toEqual([SAMPLE_CLICKS[1]]);
  await expect(cell(page, SAMPLE_CLICKS[2])).toHaveAttribute("data-face", "#");

  await expect(page.locator(".moments span")).toHaveText([/^A guess at 10% risk/, "A pause of 3.0 s."]);
  await link(page, "Replay from 0.0 s").first().click();
  await page.reload();
  await expect(page.locator(".note")).toContainText("A guess at 10% risk");
  await expect(page.locator(".hinted")).toHaveCount(1);
  await expect(cell(page, 0)).toHaveAttribute("data-face", "#");

  await button(page, "Race it as a ghost").click();
  await expect(lane(page, "Ghost of")).toContainText("Ada <i>L</i>");
  await openAll(mouse, page, SAMPLE_CLICKS.slice(1));
  await expect(page.locator(".ranking")).toContainText("Not ranked");
});

test("a review leads to its moment and to its lesson, and a run saved as EVF opens again", async ({ person }) => {
  const page = await person("Lin");
  await page.goto("");
  await upload(page, sampleReplay());
  await button(page, "Race it as a ghost").click();
  await page.locator(".arena.racing [data-cell]").first().waitFor();
  await openAll(mouse, page, SAMPLE_CLICKS.slice(1));
  await page.getByText("Needless guesses: 1").click();
  await page
    .getByRole("link", { name: /^Replay from/ })
    .first()
    .click();
  await expect(page.locator(".replay .note")).toContainText("The ring shows the next click.");
  expect(await cellsWith(page, ".did-reveal")).toEqual([0]);
  const file = await download(link(page, "Save this run as EVF"));
  await page
    .getByRole("link", { name: /^Practise: The 1-/ })
    .first()
    .click();
  await expect(page.locator(".exercise")).toBeVisible();

  await page.goto("");
  await upload(page, file.bytes);
  await expect(page.locator("h1")).toContainText("Lin");
  await expect(page.locator(".review dd").nth(2)).toHaveText(String(SAMPLE_CLICKS.length));
});
