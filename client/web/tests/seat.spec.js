import { expect, test } from "./support/fixtures.js";
import { mouse } from "./support/hands.js";
import { knownBoard } from "./support/puzzles.js";
import { button, chooseGame, connection, expectFaces, lane, link, race } from "./support/screens.js";

test("a racer keeps the seat through Back and the home page, and gives it up only by saying so", async ({ person }) => {
  const [ada, lin, board] = [await person("Ada"), await person("Lin"), knownBoard()];
  await race(board, ada, lin);
  const question = ada.getByRole("dialog", { name: "Leave the room? That gives up this round." });
  let moves = 0;
  async function expectStillRacing() {
    await expectFaces(ada, board.faces(board.clicks.slice(0, moves)));
    await mouse.open(ada, board.clicks[moves++]);
    await expectFaces(ada, board.faces(board.clicks.slice(0, moves)));
    await expect(lane(lin, "Ada")).toHaveAttribute("data-status", "playing");
  }

  await test.step("Back never forfeits", async () => {
    await ada.goBack();
    await expect(button(ada, "Play now")).toBeVisible();
    await ada.goForward();
    await expectStillRacing();
  });

  await test.step("loading the home page keeps the seat", async () => {
    await ada.goto("");
    await expect(connection(ada)).toHaveAttribute("data-state", "online");
    await expect(ada.getByText("You are still in room")).toBeVisible();
    await expect(lane(lin, "Ada")).not.toContainText("Away");
    await link(ada, "Go back").click();
    await expectStillRacing();
  });

  await test.step("the home page asks before giving up the race", async () => {
    await link(ada, "Flagrace").click();
    await chooseGame(ada, "Flag maze");
    for (const control of [button(ada, "Play"), button(ada, "Race friends"), button(ada, "Leave")]) {
      await control.click();
      await button(question, "Keep playing").click();
    }
    await link(ada, "Go back").click();
    await expectStillRacing();

    await link(ada, "Flagrace").click();
    await button(ada, "Play").click();
    await button(question, "Leave").click();
    await expect(lane(lin, "Ada")).toHaveAttribute("data-status", "resigned");
  });
});
