// Finding one's way: tabs, sheets, Back, and how few taps a game takes.

import { findPathByFlags } from "./support/atlas.js";
import { expect, PHONE, test } from "./support/fixtures.js";
import { loseMaze, mouse, openAll, solveMaze, touch, walk } from "./support/hands.js";
import { openRoom } from "./support/party.js";
import { knownBoard, knownMaze } from "./support/puzzles.js";
import {
  button,
  cell,
  choose,
  chooseGame,
  confirm,
  enter,
  faces,
  heading,
  hostRoom,
  inRoomMenu,
  openChip,
  openOwnPage,
  playChallenge,
  playSolo,
  race,
  rows,
  sheet,
  startRace,
  statistic,
  tab,
  verdict,
} from "./support/screens.js";
import { answered } from "./support/wiretap.js";
import { arabic } from "./support/words.js";

const MOVING = { reducedMotion: "no-preference" };
const pathOf = (page) => new URL(page.url()).pathname;

test("a solo game is one tap away, and the tabs are gone until it is over", async ({ person }) => {
  const page = await person("", PHONE);
  await page.goto("");
  await expect(tab(page, "Play")).toHaveAttribute("aria-current", "true");
  await button(page, "Play").tap();
  await cell(page, 0).waitFor();
  await expect(page.locator("nav")).toBeHidden();
  await playChallenge(page, knownMaze());
  await touch.step(page, knownMaze().mine);
  await expect(page.locator("nav a")).toHaveText(["Play", "Watch", "Friends", "Learn", "Me"]);
});

test("a race with a friend is three taps, and its result is plain without scrolling", async ({ person }) => {
  const [ada, lin] = [
    await person("Ada", { ...PHONE, permissions: ["clipboard-read", "clipboard-write"] }),
    await person("Lin", PHONE),
  ];
  await ada.goto("");
  await button(ada, "Race friends").tap();
  await button(ada, "Invite").tap();
  await button(ada, "Copied").waitFor();
  await enter(lin, await ada.evaluate(() => navigator.clipboard.readText()));
  await expect(button(ada, "Start the race")).toBeInViewport({ ratio: 1 });
  await startRace(ada, [lin]);
  await confirm(lin, "Resign");
  await confirm(ada, "Resign");

  const maze = knownMaze();
  await race(maze, ada, lin);
  await walk(touch, lin, maze.path.slice(1));
  await walk(touch, ada, maze.path.slice(1));
  await expect(ada.locator(".podium small")).toHaveCount(2);
  const [first, second] = (await ada.locator(".podium small").allTextContents()).map(Number.parseFloat);
  const gap = (second - first).toFixed(2);
  await expect(ada.locator(".gap")).toHaveText(`You came 2nd of 2 · ${gap} s behind \u2068Lin\u2069`);
  await expect(lin.locator(".gap")).toHaveText(`${gap} s ahead of \u2068Ada\u2069`);
  await expect(ada.locator(".tally span")).toHaveText(["Lin 1", "You 0"]);
  for (const part of [".gap", ".podium", ".next .primary"])
    await expect(ada.locator(part)).toBeInViewport({ ratio: 1 });
  await expect(verdict(ada)).not.toContainText("ranked");
});

test("Back closes one sheet at a time, and a closed sheet leaves nothing in the history", async ({ person }) => {
  const page = await person("Ada", PHONE);
  await page.goto("learn");
  await tab(page, "Play").tap();
  await button(page, "More").tap();
  await button(page, "How to play").tap();
  await expect(page.locator("dialog")).toHaveCount(2);
  for (const open of [1, 0]) {
    await page.goBack();
    await expect(page.locator("dialog")).toHaveCount(open);
  }
  await choose(page, "Expert");
  await expect(page.locator(".chip")).toContainText("Expert");
  await button(page, "More").tap();
  await sheet(page).getByRole("link", { name: "Leaderboards" }).tap();
  await heading(page, "Leaderboards").waitFor();
  await expect.poll(() => pathOf(page)).toBe("/records");
  for (const [path, shown] of [
    ["/", ".home"],
    ["/learn", ".lessons"],
  ]) {
    await page.goBack();
    await page.locator(shown).waitFor();
    expect(pathOf(page)).toBe(path);
  }
});

test("Back after several practice mazes leads to where the first was started", async ({ person }) => {
  const page = await person("Ada");
  await page.goto("learn");
  await button(page, "Practise: World").click();
  await cell(page, 0).waitFor();
  const first = page.url();
  await button(page, "New game").click();
  await expect(page).not.toHaveURL(first);
  await page.goBack();
  await page.locator(".lessons").waitFor();
});

test("home leads an owner who has closed the tab back to the room, with its code hidden", async ({ person }) => {
  const [ada, lin] = [await person("Ada"), await person("Lin")];
  await enter(lin, await openRoom(ada));
  await inRoomMenu(ada, async (menu) => {
    await menu.getByText("Watching and streaming").click();
    await menu.getByLabel("Hide the code").check();
  });
  await expect.poll(() => pathOf(ada)).toBe("/r/-");
  const again = await ada.context().newPage();
  await ada.close();
  await again.goto("");
  await expect(again.locator(".seated p")).toHaveText("You are still in room ••••••.");
  await button(again, "Go back").click();
  await button(again, "Start the race").waitFor();
});

test("a quick race with nobody to meet says so, and starts against bots with Arabic names, twice", async ({
  person,
  ownServer,
}) => {
  const page = await person("Ada", { locale: "ar", baseURL: ownServer.url });
  await page.goto("");
  await chooseGame(page, arabic["maze.name"], "4×4");
  await button(page, arabic["home.quick"]).click();
  await page.getByText(arabic["quick.bots"]).waitFor();
  await expect(page.locator(".racing h1")).toContainText("4×4");
  await expect(page.locator(".lane bdi")).toHaveText(["Ada", ...arabic["bot.names"].split(",").slice(0, 2)]);
  await expect(page).toHaveTitle(`${arabic["maze.name"]} · Flagrace`);
  await confirm(page, arabic["arena.resign"]);
  await button(page, arabic["room.rematch"]).click();
  await page.locator(".arena.racing").waitFor();
});

test("changing a series' length asks before it wipes the table", async ({ person }) => {
  const [ada, lin, maze] = [await person("Ada", { breakMs: 600_000 }), await person("Lin"), knownMaze()];
  const address = await hostRoom(ada, maze);
  await choose(ada, "On wins");
  await enter(lin, address);
  await startRace(ada, [lin]);
  await walk(mouse, ada, maze.path.slice(1));
  await mouse.step(lin, maze.mine);
  await openChip(ada);
  const length = (n) => ada.getByRole("radio", { name: n, exact: true });
  await length("5").click();
  await button(sheet(ada), "Cancel").click();
  await expect(length("3")).toBeChecked();
  await expect(verdict(lin).locator("caption")).toContainText("First to 3 wins");
  await length("5").click();
  await button(sheet(ada), "Start it anew").click();
  await expect(verdict(lin).locator("caption")).toHaveCount(0);
});

test("someone who is turned away reads that, and not that they were removed", async ({ person }) => {
  const [ada, lin] = [await person("Ada"), await person("Lin")];
  const address = await openRoom(ada);
  await inRoomMenu(ada, (menu) => menu.getByLabel("Those I let in").check());
  await lin.goto(address);
  await button(lin, "Join the race").click();
  await button(ada, "Turn \u2068Lin\u2069 away").click();
  await heading(lin, "The host has not let you in.").waitFor();
});

test("a win stands beside the best and the latest, and the next game has its pace", async ({ person, ownServer }) => {
  const page = await person("Ada", { baseURL: ownServer.url });
  await playSolo(page, "Flag maze", "4×4");
  await solveMaze(page);
  const best = await page.locator(".final-time").textContent();
  await choose(page, "Show the pace");
  await button(page, "Again").click();
  await expect.poll(() => page.locator(".pace").evaluate((line) => line.style.getPropertyValue("--best"))).toBe("1");
  await page.waitForTimeout(Math.max(8100 - 1000 * Number.parseFloat(best), 0));
  await solveMaze(page);
  await expect(page.locator(".standing dd")).toHaveText([best, "1st", /^([\d.]+\ss){2}$/]);
  await expect(page.locator(".final-time + .medal")).toHaveText(/Silver|Bronze/);
});

test("restarts fold into one row, and are no part of the rate of wins", async ({ person }) => {
  const page = await person("Ada");
  await playSolo(page, "Flag maze", "4×4");
  await solveMaze(page);
  await playSolo(page, "Flag maze", "4×4", "Show names");
  for (let restarts = 1; restarts <= 4; restarts++) {
    await page.locator(".way").first().waitFor();
    await mouse.step(page, (await findPathByFlags(page))[1]);
    await button(page, "New game").click();
    await expect(statistic(page, "Restarts")).toHaveText(String(restarts));
  }
  await expect(statistic(page, "Solved")).toHaveText("1 (100%)");
  await openOwnPage(page);
  const history = rows(page.locator(".card", { hasText: "History" }));
  await expect(history).toHaveCount(2);
  await button(page, "4 restarts").click();
  await expect(history).toHaveCount(5);
});

test("after a lost maze, one tap gives a smaller one with names, in which a mine freezes", async ({ person }) => {
  const page = await person("Ada");
  await playSolo(page, "Flag maze", "5×5");
  await loseMaze(page);
  await button(page, "Try a gentler one").click();
  for (let game = 0; game < 2; game++) {
    await expect(page.locator(".racing [data-cell] .place").filter({ hasText: /\S/ })).toHaveCount(16);
    await loseMaze(page);
    await expect(page.locator(".ice")).toContainText("Frozen");
    await button(page, "New game").click();
    await expect(page.locator(".ice")).toBeEmpty();
  }
});

test("the keys go on working after a click on Zoom or on the heat map", async ({ person }) => {
  const [page, board] = [await person("Ada"), knownBoard()];
  await playChallenge(page, board);
  await button(page, "Zoom out").click();
  await expect(page.locator(".minefield")).toBeFocused();
  await mouse.open(page, board.mines[0]);
  await button(page, "Heat map").click();
  await page.keyboard.press("Space");
  await page.locator(".arena.racing").waitFor();
});

/** Lists the classes of what the page animates from now on. */
const filmMotion = (page) =>
  page.evaluateHandle(() => {
    const [moved, { animate }] = [[], Element.prototype];
    Element.prototype.animate = function (...args) {
      moved.push(this.className || this.parentElement.className);
      return animate.apply(this, args);
    };
    return moved;
  });

for (const [motion, options, wanted] of [
  ["moves", MOVING, ["ripple", "board", "confetti"]],
  ["does not move with reduced motion", {}, []],
]) {
  test(`an opening, a mine and a finish: the page ${motion}`, async ({ person }) => {
    const [page, board] = [await person("Ada", options), knownBoard()];
    await playSolo(page, "Minesweeper", "Expert");
    const film = await filmMotion(page);
    await mouse.open(page, 255);
    await answered(page);
    while ((await verdict(page).count()) === 0) {
      await mouse.open(page, (await faces(page)).indexOf("#"));
      await answered(page);
    }
    const moved = await film.jsonValue();
    await playChallenge(page, board);
    const finish = await filmMotion(page);
    await openAll(mouse, page, board.clicks);
    await heading(page, "Solved!").waitFor();
    expect([...new Set([...moved, ...(await finish.jsonValue())])]).toEqual(wanted);
  });
}

test("a change of lead is told to both racers, and the first to lead has overtaken nobody", async ({ person }) => {
  const [ada, lin, maze] = [await person("Ada"), await person("Lin"), knownMaze()];
  await race(maze, ada, lin);
  await mouse.step(ada, maze.path[1]);
  await expect(lin.locator(".lane:not(.own) .state")).toContainText("10");
  await expect(ada.locator(".lane.own .state")).toContainText("10");
  await expect(lin.locator("#announcements")).not.toContainText("lead");
  await walk(mouse, lin, maze.path.slice(1, 4));
  for (const page of [ada, lin]) await expect(page.locator("#announcements")).toHaveText("Lin takes the lead");
});

test("a map that could not be loaded has a retry, and Kiribati has a large country beside it", async ({ person }) => {
  const page = await person("Ada");
  await page.route("**/map.json", (route) => route.abort(), { times: 1 });
  await page.goto("atlas/KI");
  await button(page, "Try again").click();
  await page.locator(".map svg").waitFor();
  const inView = await page.locator(".map").evaluate((map) => {
    const frame = map.getBoundingClientRect();
    return [...map.querySelectorAll(".land path")].filter((shape) => {
      const { left, right, top, bottom } = shape.getBoundingClientRect();
      return (
        right - left < frame.width &&
        right > frame.left &&
        left < frame.right &&
        bottom > frame.top &&
        top < frame.bottom
      );
    }).length;
  });
  expect(inView).toBeGreaterThanOrEqual(3);
});

test("a chord answers a lesson", async ({ person }) => {
  const page = await person("Ada");
  const asked = page.waitForResponse(/api\/lessons/);
  await page.goto("learn/clear");
  const { proof } = await (await asked).json();
  await cell(page, proof.because[0]).click();
  await expect(page.locator(".told")).toContainText("Right!");
});
