import { chordSpot, knownBoard, knownMaze } from "../support/puzzles.js";
import { chromium } from "./drivers/chromium.js";
import { firefox } from "./drivers/firefox.js";
import { webkit } from "./drivers/webkit.js";
import { expect, test } from "./fixtures.js";
import {
  clickCell,
  clickCells,
  colourOf,
  expectFaces,
  expectHeading,
  expectShown,
  playChallenge,
  pressAt,
  startRace,
  waitFor,
} from "./player.js";

for (const driver of [chromium, firefox, webkit]) {
  test.describe(driver.name, () => {
    test("Minesweeper is drawn, and won with a flag and a chord", async ({ openTab, server }) => {
      const [tab, board] = [await openTab(driver), knownBoard()];
      const { number, mine, safe } = chordSpot(board);
      await playChallenge(tab, server, board);
      await expectFaces(tab, board.faces());

      const [closed, open] = [await colourOf(tab, mine), await colourOf(tab, number)];
      expect([closed[3], open[3]], "the opacity of a closed and an open cell").toEqual([255, 255]);
      expect(closed, "a closed cell's colour, against an open one's").not.toEqual(open);

      // The chord is kept for the winning move, since WebKit's driver never lets go of the right button.
      const others = board.clicks.filter((n) => board.faces(safe)[n] === "#");
      await clickCells(tab, others);
      await clickCell(tab, mine, ["right"]);
      await expectFaces(tab, board.faces(others, { [mine]: "F" }));
      expect(board.faces(others), "the chord has cells left to open").not.toBe(board.faces(board.clicks));
      await clickCell(tab, number, ["left", "right"]);
      await expectHeading(tab, "Solved!");
    });

    test("a maze is walked to its end", async ({ openTab, server }) => {
      const [tab, maze] = [await openTab(driver), knownMaze()];
      await playChallenge(tab, server, maze);
      await clickCells(tab, maze.path.slice(1));
      await expectHeading(tab, "Solved!");
    });

    test("a racer who reloads in mid-round has the same board, and finishes", async ({ openTab, server }) => {
      const [tab, rival, board] = [await openTab(driver), await openTab(chromium), knownBoard()];
      const [[first, ...rest], [mine]] = [board.clicks, board.mines];
      await startRace(tab, rival, server, board);
      await pressAt(tab, board, mine, "f");
      await pressAt(tab, board, first, "Enter");
      const before = board.faces([first], { [mine]: "F" });
      await expectFaces(tab, before);

      await tab.reload();
      await waitFor(tab, ".arena.racing .minefield");
      await expectFaces(tab, before);
      await expectFaces(rival, board.faces());

      await clickCells(tab, rest);
      await expectShown(tab, ".verdict");
      await clickCells(rival, board.clicks);
      await expectShown(rival, ".verdict");
    });
  });
}
