import { execFileSync } from "node:child_process";
import { findPathByFlags } from "./support/atlas.js";
import { expect, PHONE, test } from "./support/fixtures.js";
import { mouse, openAll, touch } from "./support/hands.js";
import { manage, openRoom, said, say } from "./support/party.js";
import { startProxy } from "./support/proxy.js";
import { chordSpot, knownBoard, knownMaze } from "./support/puzzles.js";
import {
  addBot,
  button,
  cell,
  cellsWith,
  choose,
  closeSheet,
  connection,
  enter,
  expectFaces,
  gauge,
  heading,
  hostRoom,
  inRoomMenu,
  link,
  member,
  openChip,
  openRoomMenu,
  sheet,
  startRace,
} from "./support/screens.js";
import { answered } from "./support/wiretap.js";

const lives = (page) => page.locator(".lives .unseen");

test("two solve one board, see each other's pointers and pings, and share their lives", async ({ person }) => {
  const [ada, lin, board] = [await person("Ada"), await person("Lin", PHONE), knownBoard()];
  const address = await hostRoom(ada, board);
  await ada.getByLabel("Together").check();
  await enter(lin, address);
  await startRace(ada, [lin]);

  const [first, ...rest] = board.clicks;
  await mouse.open(ada, first);
  await expectFaces(lin, board.faces([first]));
  await expect.poll(() => cellsWith(lin, "[data-pointer]")).toEqual([first]);
  await button(lin, "Look here").tap();
  await touch.open(lin, board.mines[1]);
  await expect.poll(() => cellsWith(ada, "[data-ping]")).toEqual([board.mines[1]]);
  await expect(lives(ada)).toHaveText("Lives left: 3");
  await touch.open(lin, board.mines[0]);
  await expect(lives(ada)).toHaveText("Lives left: 2");

  await openAll(touch, lin, rest);
  await expect(heading(ada, "Solved!")).toBeVisible();
  await expect(ada.locator(".shares tbody tr")).toHaveText([/Lin\d+%1/, /Ada\d+%0/]);
  await link(ada, "Replay").click();
  await expect(ada.locator(".replay .shares tbody tr")).toHaveCount(2);
  await expect(ada.locator(".replay .minefield")).toBeVisible();
});

test("a chord that crosses a teammate's wrong flag on a slow line costs no life", async ({ person, server }) => {
  const slow = await startProxy(server.url, "/", 400);
  const [ada, lin, board] = [await person("Ada"), await person("Lin", { baseURL: slow.url }), knownBoard()];
  const address = await hostRoom(ada, board);
  await ada.getByLabel("Together").check();
  await enter(lin, new URL(address).pathname);
  await startRace(ada, [lin]);
  const { number, safe } = chordSpot(board);
  await mouse.open(lin, number);
  await mouse.mark(ada, safe[0]);
  await answered(lin);
  await expectFaces(lin, board.faces([], { [safe[0]]: "F" }));
  await expect(lives(lin)).toHaveText("Lives left: 3");
  await slow.stop();
});

test("the host renames, moves and ends from a phone while racing, and a team's chat stays in it", async ({
  person,
}) => {
  const [ada, lin, sam] = [await person("Ada", PHONE), await person("Lin"), await person("Sam")];
  const address = await hostRoom(ada, knownMaze());
  await ada.getByRole("radio", { name: "Teams" }).check();
  await enter(lin, address);
  await enter(sam, address);
  await openRoomMenu(ada);
  await manage(ada, "Sam").click();
  await button(ada, "Move to Team 2").click();
  await expect(ada.locator("dialog")).toHaveCount(1);
  await closeSheet(ada);
  await expect(ada.locator("h3.team + ul").last().locator("bdi")).toHaveText(["Lin", "Sam"]);
  await startRace(ada, [lin, sam]);

  const field = lin.getByRole("textbox", { name: "Team chat" });
  await field.fill("right");
  await field.press("Enter");
  await expect(said(sam)).toHaveText(["right"]);
  await button(ada, "This room").tap();
  await manage(ada, "Sam").tap();
  await ada.getByLabel("New name").fill("Samira");
  await button(ada, "Rename").tap();
  await expect(lin.locator(".lane.own .mates bdi")).toHaveText(["Lin", "Samira"]);
  await button(ada, "End the round").tap();
  await button(ada.getByRole("dialog").last(), "End the round").tap();
  await expect(heading(sam, "Game over")).toBeVisible();
  await expect(sam.getByText("The host ended the round.")).toBeVisible();
  await ada.locator(".chat-line").tap();
  await expect(ada.getByRole("textbox", { name: "Chat" })).toBeVisible();
  await expect(said(ada)).toHaveText([]);
});

test("a ping that is out of sight on a phone can be gone to", async ({ person }) => {
  const [ada, lin] = [await person("Ada"), await person("Lin", PHONE)];
  const address = await hostRoom(ada, knownBoard("--level expert", 4));
  await ada.getByLabel("Together").check();
  await enter(lin, address);
  await startRace(ada, [lin]);
  const far = (await cell(lin, 0).boundingBox()).x < -100 ? 450 : 479;
  await cell(ada, far).hover();
  await ada.keyboard.press("p");
  await button(lin, "Show me").tap();
  await expect(cell(lin, far)).toBeInViewport();
});

test("a room with more than two teams' worth of players gets as many teams as it needs", async ({ person }) => {
  const ada = await person("Ada");
  await openRoom(ada);
  for (let bots = 0; bots < 16; bots++) await addBot(ada, "Easy");
  await heading(ada, "17 racers").waitFor();
  await choose(ada, "In teams");
  await expect(ada.locator("h3.team")).toHaveCount(3);
});

test("a classroom makes up names in each player's language, and keeps its results", async ({ person }) => {
  const [ada, zoe, eve] = [await person("Ada"), await person("Zoé", { locale: "ja" }), await person("Eve")];
  const address = await hostRoom(ada, knownMaze());
  await inRoomMenu(ada, (menu) => menu.getByLabel("Classroom").check());
  await answered(ada);
  await zoe.goto(address);
  await zoe.locator(".notice .primary").click();
  await expect(ada.locator(".members bdi")).toHaveText([/^[A-Z][a-z]+ \d\d$/, /^[^\u0020-\u007e]+ \d\d$/]);
  await expect(zoe.getByRole("textbox", { name: "チャット" })).toHaveCount(0);
  await startRace(ada, [zoe]);
  await mouse.step(ada, knownMaze().mine);
  await mouse.step(zoe, knownMaze().mine);
  await link(ada, "Replay").click();
  await ada.locator(".transport").waitFor();
  await eve.goto(ada.url());
  await expect(eve.getByText("open only to those who were in its room")).toBeVisible();
});

test("a typed code asks for the password at once, which the host can read back and their screen needs not", async ({
  person,
}) => {
  const [ada, lin] = [await person("Ada"), await person("Lin")];
  const address = await openRoom(ada);
  const password = ada.getByRole("textbox", { name: "Password" });
  await openRoomMenu(ada);
  await ada.getByLabel("Those who know a password").check();
  await password.fill("fish ");
  await button(ada, "Set").click();
  await answered(ada);
  await ada.reload();
  await openRoomMenu(ada);
  await expect(password).toHaveValue("fish");
  await lin.goto("");
  await lin.getByLabel("Room code or link").fill(address.slice(-6));
  await button(lin, "Join").click();
  await lin.getByLabel("Password").fill("fowl");
  await button(lin, "Join the race").click();
  await expect(lin.getByRole("alert").filter({ hasText: "The one you typed is wrong." })).toBeVisible();
  await lin.getByLabel("Password").fill(" fish");
  await button(lin, "Join the race").click();
  await say(lin, "in");

  await ada.getByLabel("Nobody new").check();
  await answered(ada);
  const [screen] = await Promise.all([ada.context().waitForEvent("page"), link(ada, "Big screen").click()]);
  await expect(screen.locator(".welcome li")).toHaveCount(2);
  const own = await lin.context().newPage();
  await ada.getByLabel("Anyone with the link").check();
  await answered(ada);
  await own.goto(address.replace("/r/", "/w/"));
  await expect(own.locator(".welcome li")).toHaveCount(2);
  await say(lin, "still here");
});

test("a series of two teams outlasts its owner's absence and a crash, at 150 ms", { tag: "@slow" }, async ({
  person,
  ownServer,
}) => {
  test.slow();
  const line = await startProxy(ownServer.url, "/", 150);
  const at = (options) => ({ baseURL: line.url, ...options });
  const ada = await person("Ada", at({ ...PHONE, breakMs: 1500 }));
  const [lin, sam, eve] = [await person("Lin", at()), await person("Sam", at()), await person("Eve", at(PHONE))];
  const address = await openRoom(ada, "Flag maze");
  await openChip(ada);
  for (const label of ["4×4", "In teams", "On wins"]) await sheet(ada).getByLabel(label).check();
  await ada.getByRole("group", { name: "Wins" }).getByLabel("2").check();
  await closeSheet(ada);
  for (const page of [lin, sam, eve]) await enter(page, new URL(address).pathname);
  await startRace(ada, [lin, sam, eve]);

  /** Teammates take the steps in turn. */
  async function walk(pages, path, from, to = path.length) {
    for (let step = from; step < to; step++) {
      const page = pages[step % pages.length];
      await expect(gauge(page, "steps")).toHaveText(new RegExp(`^${step - 1}/`));
      await cell(page, path[step]).click();
    }
  }
  const results = [];
  async function ended(page) {
    results.push((await link(page, "Replay").getAttribute("href")).split("/").at(-1));
    await page.locator(".arena.racing, .podium").first().waitFor();
  }

  let path = await findPathByFlags(ada);
  await walk([ada, sam], path, 1, 3);
  await answered(ada);
  await ada.context().setOffline(true);
  await expect(button(lin, "This room")).toBeVisible({ timeout: 40_000 });
  await walk([sam], path, 3, 4);
  await ada.context().setOffline(false);
  await expect(button(lin, "This room")).toHaveCount(0);
  await walk([ada, sam], path, 4);
  await walk([lin, eve], path, 1);
  await ended(lin);

  await sam.locator(".arena.racing").waitFor();
  path = await findPathByFlags(sam);
  await walk([ada, sam], path, 1, 4);
  await ownServer.restart("SIGKILL");
  for (const page of [ada, lin, sam, eve]) await expect(page.locator(".interruption")).toContainText("restarted");
  await expect(connection(ada)).toHaveAttribute("data-state", "online");
  // The crash may have lost the latest steps, which are sent again.
  await sam.waitForTimeout(1500);
  await walk([ada, sam], path, Number.parseInt(await gauge(sam, "steps").textContent(), 10) + 1);
  await walk([lin, eve], path, 1);
  await ended(lin);

  await expect(heading(eve, "\u2068Team 1\u2069 wins the series")).toBeVisible();
  await openRoomMenu(lin);
  await expect(member(lin, "Ada")).toContainText("Host");
  for (const result of results) {
    const input = await (await lin.request.get(`${ownServer.url}api/results/${result}`)).text();
    expect(String(execFileSync(process.env.TESTED_BINARY, ["verify"], { input }))).toMatch(/confirmed/i);
  }
  await line.stop();
});
