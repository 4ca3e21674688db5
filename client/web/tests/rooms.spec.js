import { expect, test } from "./support/fixtures.js";
import { mouse, openAll } from "./support/hands.js";
import { knownBoard } from "./support/puzzles.js";
import {
  button,
  connection,
  enter,
  expectFaces,
  heading,
  hostRoom,
  lane,
  member,
  race,
  standings,
  startRace,
  statistic,
  verdict,
} from "./support/screens.js";

test("an invitation takes no seat until it is accepted", async ({ person }) => {
  const [ada, lin] = [await person("Ada"), await person("Lin")];
  await ada.goto("");
  await button(ada, "Race friends").click();
  await lin.goto(await ada.getByLabel("Invitation link").inputValue());
  await expect(heading(lin, "You are invited to a race")).toBeVisible();
  await expect(connection(lin)).toHaveAttribute("data-state", "online");
  // A snapshot taken after Lin has connected.
  await ada.reload();
  await expect(ada.locator(".members bdi")).toHaveText(["Ada"]);
  await lin.getByLabel("Your name").fill("Lin Yu");
  await button(lin, "Join the race").click();
  await expect(ada.locator(".members bdi")).toHaveText(["Ada", "Lin Yu"]);
});

test("a code joins in any case or spacing, or as a whole link, and a wrong one says so", async ({ person }) => {
  const [ada, lin] = [await person("Ada"), await person("Lin")];
  const link = await hostRoom(ada, knownBoard());
  const code = await ada.locator(".room-code").textContent();
  const type = async (text) => {
    await lin.getByLabel("Room code or link").fill(text);
    await lin.keyboard.press("Enter");
  };
  await lin.goto("");
  await type([...code].map((letter) => (letter === "B" ? "C" : "B")).join(""));
  await expect(lin.locator(".toast")).toContainText("There is no room with this code.");
  for (const text of [` ${[...code.toLowerCase()].join(" ")} `, link]) {
    await type(text);
    await expect(lin).toHaveURL(link);
    await expect(member(ada, "Lin")).toBeVisible();
    await button(lin, "Leave").click();
    await expect(member(ada, "Lin")).toHaveCount(0);
  }
});

test("a second tab takes over the seat, the first is told, and closing it changes nothing", async ({ person }) => {
  const [first, lin, board] = [await person("Ada"), await person("Lin"), knownBoard()];
  const link = await race(board, first, lin);
  await mouse.open(first, board.clicks[0]);
  await expectFaces(first, board.faces(board.clicks.slice(0, 1)));

  const second = await first.context().newPage();
  await second.goto(link);
  await expect(heading(first, "You are playing elsewhere")).toBeVisible();
  await expectFaces(second, board.faces(board.clicks.slice(0, 1)));
  await mouse.open(second, board.clicks[1]);
  await expectFaces(second, board.faces(board.clicks.slice(0, 2)));

  await button(first, "Play here").click();
  await expect(heading(second, "You are playing elsewhere")).toBeVisible();
  await expectFaces(first, board.faces(board.clicks.slice(0, 2)));
  await second.close();
  await openAll(mouse, first, board.clicks.slice(2));
  await expect(lane(lin, "Ada")).toHaveAttribute("data-status", "finished");
  await expect(standings(lin)).toHaveText(["Ada", "Lin"]);
});

test("when the host's tab vanishes from the lobby, a guest can start", async ({ person }) => {
  const [ada, lin, board] = [await person("Ada"), await person("Lin"), knownBoard()];
  await enter(lin, await hostRoom(ada, board));
  await expect(member(lin, "Ada")).toContainText("Host");
  await expect(button(lin, "Start the race")).toHaveCount(0);
  await ada.close();
  await expect(member(lin, "Ada")).toContainText("Away");
  // The role waits 15 seconds for a host who is only reloading.
  await expect(member(lin, "Lin")).toContainText("Host", { timeout: 25_000 });
  await startRace(lin, []);
  await expectFaces(lin, board.faces());
});

test("when the host leaves in the countdown, the race goes on and a guest can start the next", async ({ person }) => {
  const [ada, lin, board] = [await person("Ada", { countdownMs: 4000 }), await person("Lin"), knownBoard()];
  await enter(lin, await hostRoom(ada, board));
  await button(ada, "Start the race").click();
  await expect(heading(ada, "Get ready")).toBeVisible();
  await ada.getByRole("link", { name: "Flagrace" }).click();
  await button(ada, "Leave").click();
  await expectFaces(lin, board.faces());
  await mouse.open(lin, board.mines[0]);
  await button(lin, "Rematch").click();
  await expect(heading(lin, "Get ready")).toBeVisible();
});

test("when the host leaves the results, a guest can start the rematch", async ({ person }) => {
  const [ada, lin, board] = [await person("Ada"), await person("Lin"), knownBoard()];
  await race(board, ada, lin);
  for (const page of [ada, lin]) await mouse.open(page, board.mines[0]);
  await expect(button(ada, "Rematch")).toBeVisible();
  // A guest's button only says that they are ready.
  await button(lin, "Rematch").click();
  await expect(verdict(ada)).toContainText("1 of 1 ready");
  await expect(verdict(lin)).toContainText("Waiting for \u2068Ada\u2069");
  await button(ada, "Leave").click();
  await startRace(lin, [], "Rematch");
  await expect(standings(lin)).toHaveText(["Lin"]);
});

test("someone who arrives mid-round watches it, and races the next", async ({ person }) => {
  const [ada, lin, board] = [await person("Ada"), await person("Lin"), knownBoard()];
  await enter(lin, await race(board, ada));
  await expect(verdict(lin)).toContainText("You race in the next one.");
  await button(ada, "Resign").click();
  await button(ada.getByRole("dialog"), "Resign").click();
  await expect(verdict(ada)).toContainText("You resigned.");
  await startRace(ada, [lin], "Rematch");
  await expect(standings(lin)).toHaveText(["Ada", "Lin"]);
});

test("two players with one name have separate results", async ({ person }) => {
  const [winner, loser, board] = [await person("Ada"), await person("Ada"), knownBoard()];
  await race(board, loser, winner);
  await mouse.open(loser, board.mines[0]);
  await openAll(mouse, winner, board.clicks);
  for (const [page, rank, won] of [
    [winner, "1", "1 (100%)"],
    [loser, "2", "0 (0%)"],
  ]) {
    await expect(page.locator(".lane.own .rank")).toHaveText(rank);
    await expect(statistic(page, "Solved")).toHaveText(won);
  }
});

test("a name stays text on every screen", async ({ person }) => {
  const name = "<img src=x onerror=f()>";
  const [ada, lin, board] = [await person(name), await person("Lin"), knownBoard()];
  const planted = lin.locator('img[src="x"]');
  await enter(lin, await hostRoom(ada, { ...board, live: true }));
  await expect(lin.locator(".members bdi")).toHaveText([name, "Lin"]);
  await expect(planted).toHaveCount(0);
  await startRace(ada, [lin]);
  await mouse.open(lin, board.mines[0]);
  await button(lin, `Enlarge the board of ${name}`).click();
  await expect(lin.locator(".hud bdi")).toHaveText(name);
  await openAll(mouse, ada, board.clicks);
  await expect(verdict(lin).getByRole("heading")).toContainText(name);
  await expect(standings(lin)).toHaveText([name, "Lin"]);
  await expect(planted).toHaveCount(0);
});

test("a long name from an earlier visit is cut by characters as people see them, and its field says so", async ({
  person,
}) => {
  const astronaut = "👩🏽‍🚀";
  const page = await person(`${"a".repeat(22)}${astronaut.repeat(3)}`);
  await hostRoom(page, knownBoard());
  await expect(page.locator(".members bdi")).toHaveText(`${"a".repeat(22)}${astronaut.repeat(2)}`);
  await button(page, "Change your name").click();
  await expect(page.getByText("Too long: at most 24 characters.")).toBeVisible();
});
