// Both games to a win and a loss, solo and raced, with each hand.

import { expect, test } from "./support/fixtures.js";
import { hands, openAll, walk } from "./support/hands.js";
import { knownBoard, knownMaze } from "./support/puzzles.js";
import { heading, lane, playChallenge, race, standings, statistic, verdict, wins } from "./support/screens.js";

const games = [
  {
    name: "Minesweeper",
    known: knownBoard,
    win: (hand, page, board) => openAll(hand, page, board.clicks),
    lose: (hand, page, board) => hand.open(page, board.mines[0]),
    why: "You opened a mine.",
  },
  {
    name: "the maze",
    known: knownMaze,
    win: (hand, page, maze) => walk(hand, page, maze.path.slice(1)),
    lose: (hand, page, maze) => hand.step(page, maze.mine),
    why: "Tanzania and South Africa do not touch.",
  },
];

for (const game of games) {
  for (const hand of hands) {
    test(`${game.name} is won and lost solo by ${hand.name}`, async ({ person }) => {
      const [page, puzzle] = [await person("Ada", hand.device), game.known()];
      await playChallenge(page, puzzle);
      await game.win(hand, page, puzzle);
      await expect(heading(page, "Solved!")).toBeVisible();
      await expect(page.locator(".final-time")).toHaveText(/^\d+\.\d\d\ss$/);

      await playChallenge(page, puzzle);
      await game.lose(hand, page, puzzle);
      await expect(heading(page, "Game over")).toBeVisible();
      await expect(verdict(page)).toContainText(game.why);
      await expect(statistic(page, "Solved")).toHaveText("1 (50%)");
    });

    test(`${game.name} is won and lost in a race by ${hand.name}`, async ({ person }) => {
      const [ada, lin, puzzle] = [await person("Ada", hand.device), await person("Lin", hand.device), game.known()];
      await race(puzzle, ada, lin);
      await game.lose(hand, ada, puzzle);
      await expect(verdict(ada)).toContainText(game.why);
      await expect(lane(lin, "Ada")).toContainText("Out");
      await game.win(hand, lin, puzzle);
      await expect(heading(lin, "You win!")).toBeVisible();
      await expect(verdict(ada)).toContainText(wins("Lin"));
      await expect(standings(ada)).toHaveText(["Lin", "Ada"]);
    });
  }
}
