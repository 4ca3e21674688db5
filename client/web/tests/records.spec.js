import { findPathByFlags } from "./support/atlas.js";
import { expect, PHONE, test } from "./support/fixtures.js";
import { mouse, solveMaze, touch } from "./support/hands.js";
import { crowd } from "./support/party.js";
import { knownBoard } from "./support/puzzles.js";
import {
  button,
  choose,
  chooseGame,
  closeSheet,
  download,
  enter,
  expectFaces,
  expectToFit,
  faces,
  heading,
  link,
  openChip,
  openOwnData,
  playChallenge,
  playSolo,
  rows,
  sheet,
  verdict,
} from "./support/screens.js";

test("the daily puzzle counts the first try, stays closed, and is shared with no spoiler", async ({
  person,
  ownServer,
}) => {
  const page = await person("Ada", { ...PHONE, baseURL: ownServer.url });
  const day = async () => (await page.request.get("api/daily/maze")).json();
  await page.goto("");
  await page.getByRole("link", { name: "Daily maze" }).tap();
  await button(page, "Play now").tap();
  const path = await findPathByFlags(page);
  expect((await day()).rows).toMatchObject([{ name: "Ada", status: "playing" }]);
  await touch.step(page, path[1] === 1 ? 6 : 1);

  const share = page.getByLabel("Share, with no spoiler");
  const text = `Flagrace · Daily maze ${(await day()).date} 💥⬜⬜⬜⬜ Out · 0% ${ownServer.url}daily/maze`;
  await expect(share).toHaveValue(text);
  await expect(page.getByText("open when its day is over")).toBeVisible();
  await expect(page.getByLabel("Challenge link").or(page.locator(".lesson"))).toHaveCount(0);
  const [{ result, player }] = (await day()).rows;
  for (const part of ["replay", `review/${player}`]) {
    expect((await page.request.get(`api/results/${result}/${part}`)).status()).toBe(403);
  }
  for (const route of [`results/${result}`, `players/${player}`, `players/${player}/results`]) {
    expect(await (await page.request.get(`api/${route}`)).text()).not.toMatch(/"(seed|challenge|solution|moves)"/);
  }

  await link(page, "The day’s table").tap();
  await button(page, "Practise").tap();
  await solveMaze(page);
  await link(page, "The day’s table").tap();
  await expect(rows(page)).toHaveText([/^1Ada.*Out · 0%$/]);
  await expect(share).toHaveValue(text);
  await expectToFit(page);
  await page.goto(`results/${result}`);
  await expect(page.getByText("open when its day is over")).toBeVisible();
});

test("the daily board is the same for all, and giving up shows none of it", async ({ person }) => {
  const [ada, lin] = [await person("Ada"), await person("Lin")];
  for (const page of [ada, lin]) {
    await page.goto("daily/mines");
    await button(page, "Play now").click();
    await expect.poll(() => faces(page)).toContain("0");
  }
  const opening = await faces(lin);
  await expect(button(ada, "Hint")).toBeHidden();
  await button(ada, "Resign").click();
  await button(ada.getByRole("dialog"), "Resign").click();
  await expect(ada.getByText("open when its day is over")).toBeVisible();
  await expectFaces(ada, opening);
  await expect(link(ada, "Save as MBF").or(ada.locator(".review"))).toHaveCount(0);
});

test("a ranked run reaches the leaderboards, and its player moves, exports and erases it", async ({
  person,
  ownServer,
}) => {
  const name = "=Ada()";
  const [page, phone] = [await person(name, { baseURL: ownServer.url }), await person("Lin", PHONE)];
  const board = knownBoard();
  await playChallenge(page, board);
  await mouse.open(page, board.mines[0]);
  await expect(verdict(page)).toContainText("You opened a mine.");
  await button(page, "Leave").click();
  await chooseGame(page, "Flag maze", "4×4");
  await button(page, "Play").click();
  await solveMaze(page);

  await test.step("the run is on each period's table, and on no other puzzle's", async () => {
    await phone.goto(`${ownServer.url}records`);
    await expect(phone.getByText("No times to show yet.")).toBeVisible();
    await openChip(phone);
    await phone.getByLabel("Flag maze").check();
    await phone.getByLabel("Puzzle").selectOption({ label: "World 4×4" });
    await closeSheet(phone);
    for (const period of ["Today", "This week", "All time"]) {
      await choose(phone, period);
      await expect(phone.locator(".chip")).toContainText(period);
      await expect(rows(phone).locator("bdi")).toHaveText([name]);
    }
    await expectToFit(phone);
  });

  await test.step("the player's page is public, and their data is not", async () => {
    await link(phone, name).tap();
    await expect(rows(phone)).toHaveText([/Flag maze/, /Minesweeper.*Out/]);
    await expect(phone.getByRole("img", { name: "Time" })).toBeVisible();
    await expect(button(phone, "Your data")).toHaveCount(0);
  });

  await test.step("a link makes the phone the same player", async () => {
    const publicPage = phone.url();
    await button(page, "Leave").click();
    await openOwnData(page);
    await button(page, "Play on another device").click();
    await phone.goto(await page.getByLabel("Open this link there").inputValue());
    await expect(phone).toHaveURL(`${ownServer.url}identity`);
    await button(phone, "That’s me").tap();
    await expect(button(phone, "Your data")).toBeVisible();
    await expect(phone).toHaveURL(publicPage);
    await expectToFit(phone);
  });

  await test.step("exports hold every result, and a name stays text", async () => {
    await button(phone, "Your data").tap();
    const json = await download(button(phone, "Export JSON"));
    const { results } = JSON.parse(json.bytes);
    expect(results.map(({ standings }) => standings[0].ranked)).toEqual([true, false]);
    const lines = String((await download(button(phone, "Export CSV"))).bytes)
      .trim()
      .split("\r\n");
    expect(lines.map((line) => line.split(",")[4])).toEqual(["name", `'${name}`, `'${name}`]);
  });

  await test.step("erasing asks first, and leaves nothing", async () => {
    const replay = await link(phone, "Replay").first().getAttribute("href");
    await button(phone, "Erase my results").tap();
    await button(sheet(phone), "Erase my results").tap();
    await expect(phone.getByText("No results yet.")).toBeVisible();
    await expect(phone.locator(".figures")).toHaveCount(0);
    for (const address of ["records", `c/${board.challenge}`]) {
      await phone.goto(ownServer.url + address);
      await expect(phone.getByText("No times to show yet.")).toBeVisible();
    }
    await phone.goto(replay);
    await expect(phone.getByText("There is nothing at this address.")).toBeVisible();
  });
});

test("a player's own row shows its rank from below the first page", { tag: "@slow" }, async ({ person, ownServer }) => {
  const [baseURL, board] = [ownServer.url, knownBoard()];
  const racers = await crowd(await person("", { baseURL }), 27);
  const [host, ...guests] = racers;
  const code = await host.ask({ type: "create", settings: { challenge: board.challenge, countdownMs: 0 } });
  await Promise.all(guests.map((guest) => guest.ask({ type: "join", code })));
  const page = await person("Ada", { baseURL });
  await enter(page, `r/${code}`);
  await host.ask({ type: "start" });
  await page.locator(".arena.racing").waitFor();
  for (const request of [{ type: "move", round: 1, n: 1, action: "reveal", cell: board.lone[0] }, { type: "resign" }]) {
    await Promise.all(racers.map((racer) => racer.ask(request)));
  }
  await mouse.open(page, board.mines[0]);
  await link(page, "Replay").waitFor();

  await page.goto(`c/${board.challenge}`);
  await expect(rows(page)).toHaveCount(26);
  await expect(rows(page).last()).toHaveText(/^28Ada/);
  await button(page, "Show more").click();
  await expect(rows(page)).toHaveCount(28);
  await expect(page.locator(".rows .own")).toHaveText([/^28Ada/]);
});

test("the leaderboards open on the table that was last played", async ({ person }) => {
  const page = await person("Ada");
  for (const [game, options, table] of [
    ["Flag maze", ["Africa", "6×6"], "Africa 6×6"],
    ["Minesweeper", ["Expert"], "Expert"],
  ]) {
    await playSolo(page, game, ...options);
    await button(page, "Leave").click();
    await link(page, "Leaderboards").click();
    await heading(page, "Leaderboards").waitFor();
    await expect(page.locator(".chip")).toContainText(`${game} · ${table}`);
    await openChip(page);
    await expect(page.getByRole("radio", { name: game })).toBeChecked();
    await expect(page.getByLabel("Puzzle").locator(":checked")).toHaveText(table);
  }
});
