import { expect, PHONE, test } from "./support/fixtures.js";
import { unpacking } from "./support/go-between.js";
import { mouse } from "./support/hands.js";
import { codeOf, crowd, manage, openRoom, said, say } from "./support/party.js";
import { knownBoard } from "./support/puzzles.js";
import {
  button,
  chooseGame,
  closeSheet,
  enter,
  faces,
  heading,
  hostRoom,
  inRoomMenu,
  link,
  member,
  openChip,
  openRoomMenu,
  rows,
  sheet,
  standings,
  startRace,
  tab,
} from "./support/screens.js";
import { answered } from "./support/wiretap.js";

/** A phone has the chat in a sheet. */
const openChat = (page) => page.locator(".chat-line").tap();

async function order(host, name, action) {
  await manage(host, name).click();
  await button(host.getByRole("dialog"), action).click();
  await expect(host.getByRole("dialog")).toHaveCount(0);
}

test("the watch link seats a spectator, whose chat is held from a racer and stays text", async ({ person }) => {
  const [ada, sam, board] = [await person("Ada"), await person("Sam", PHONE), knownBoard()];
  const frames = [];
  ada.on("websocket", (socket) => {
    const hear = unpacking((messages) => frames.push(JSON.stringify(messages)));
    socket.on("framereceived", ({ payload }) => hear(payload));
  });
  await hostRoom(ada, board);
  const watchLink = await inRoomMenu(ada, async (menu) => {
    await menu.getByText("Watching and streaming").click();
    return menu.getByLabel("Link for spectators").inputValue();
  });
  await sam.goto(watchLink);
  await expect(heading(sam, "You are invited to watch a race")).toBeVisible();
  await expect(button(sam, "Join the race")).toHaveCount(0);
  await button(sam, "Watch").tap();
  await expect(heading(ada, "1 spectator")).toBeVisible();
  await openChat(sam);
  await button(sam, "👏").tap();
  await closeSheet(sam);
  await expect(said(ada)).toHaveText(["👏"]);

  await startRace(ada, []);
  const spoiler = '<img src="x"><b>Corner</b> &amp; edge';
  await sam.locator(".arena").waitFor();
  await openChat(sam);
  await expect(sam.getByText("Those still racing see this when they are done.")).toBeVisible();
  await say(sam, spoiler);
  await expect(said(sam)).toHaveText(["👏", spoiler]);
  // Her own later line comes back, so his would have by now. A reload brings a snapshot, too.
  await say(ada, "Quiet, please");
  await expect(said(ada)).toHaveText(["👏", "Quiet, please"]);
  await ada.reload();
  await expect(said(ada)).toHaveText(["👏", "Quiet, please"]);
  expect(frames.join()).toContain("Quiet, please");
  expect(frames.join()).not.toContain("Corner");

  await mouse.open(ada, board.mines[0]);
  for (const page of [ada, sam]) {
    await expect(said(page)).toHaveText(["👏", spoiler, "Quiet, please"]);
    await expect(page.getByRole("log").locator("img, b")).toHaveCount(0);
  }
});

test("a host mutes, locks, sets a password, removes and hands over", async ({ person }) => {
  const [ada, lin, sam] = [await person("Ada"), await person("Lin", PHONE), await person("Sam")];
  const address = await openRoom(ada);
  await enter(lin, address);
  const door = (page) => page.getByRole("group", { name: "Who can join" });
  async function letIn(who) {
    await inRoomMenu(ada, () => door(ada).getByLabel(who).check());
    await answered(ada);
  }
  await inRoomMenu(lin, async (menu) => {
    await expect(member(menu, "Ada")).toBeVisible();
    await expect(manage(lin, "Ada").or(door(lin))).toHaveCount(0);
  });

  await test.step("a muted member is told, and keeps the line for later", async () => {
    await order(ada, "Lin", "Mute");
    await expect(member(lin, "Lin")).toContainText("Muted");
    await openChat(lin);
    await lin.getByRole("textbox", { name: "Chat" }).fill("Sorry");
    await button(lin, "Send").tap();
    await lin.getByText("The host has muted you.").tap();
    await order(ada, "Lin", "Unmute");
    await button(lin, "Send").tap();
    await expect(said(ada)).toHaveText(["Sorry"]);
    await closeSheet(lin);
  });

  await test.step("a lock keeps out a newcomer, and not a member who reloads", async () => {
    await letIn("Nobody new");
    await sam.goto(address);
    await button(sam, "Join the race").click();
    await expect(sam.getByText("The host has locked this room.")).toBeVisible();
    await lin.reload();
    await expect(member(lin, "Lin")).toContainText("You");
    await letIn("Anyone with the link");
  });

  await test.step("only the right password lets the newcomer in", async () => {
    await inRoomMenu(ada, async (menu) => {
      const password = menu.getByRole("textbox", { name: "Password" });
      await door(ada).getByLabel("Those who know a password").check();
      await password.fill("sésame");
      await button(menu, "Set").click();
      await expect(password).not.toBeEditable();
    });
    await button(sam, "Join the race").click();
    await sam.getByLabel("Password").fill("sesame");
    await button(sam, "Join the race").click();
    await expect(button(sam, "Join the race")).not.toHaveAttribute("data-busy");
    await expect(sam.getByText("This room needs its password.")).toBeVisible();
    await sam.getByLabel("Password").fill("sésame");
    await sam.keyboard.press("Enter");
    await expect(heading(ada, "3 racers")).toBeVisible();
  });

  await test.step("a removed member cannot come straight back", async () => {
    await order(ada, "Sam", "Remove from the room");
    await expect(heading(sam, "You have been removed from this room.")).toBeVisible();
    await sam.goto("");
    await sam.getByLabel("Room code or link").fill(codeOf(address));
    await button(sam, "Join").click();
    await expect(sam.locator(".toast")).toHaveText("You have been removed from this room.");
    await expect(heading(ada, "2 racers")).toBeVisible();
  });

  await test.step("the new host has the controls, and the old one has none", async () => {
    await order(ada, "Lin", "Give them the room");
    await expect(member(ada, "Lin")).toContainText("Host");
    await expect(manage(ada, "Lin").or(button(ada, "Start the race"))).toHaveCount(0);
    await startRace(lin, [ada]);
  });
});

test("a room has a QR code, and is on the Watch tab only once it is listed", async ({ person, ownServer }) => {
  const [ada, lin] = [await person("Ada", { baseURL: ownServer.url }), await person("Lin", PHONE)];
  const address = await openRoom(ada);
  const picture = ada.getByRole("img", { name: "QR code of the invitation" });
  await picture.evaluate((image) => image.decode());
  expect(new URL(await picture.getAttribute("src")).searchParams.get("link")).toBe(address);
  await openRoomMenu(ada);
  await expect(link(ada, "Big screen")).toHaveAttribute("href", new RegExp(`^${ownServer.url}tv/${codeOf(address)}#.`));
  expect((await (await ada.request.get("api/rooms")).json()).rooms).toEqual([]);

  await ada.getByLabel("List this room").check();
  await closeSheet(ada);
  await openChip(ada);
  await expect(ada.getByLabel("Fair")).toBeChecked();
  await closeSheet(ada);
  await lin.goto(ownServer.url);
  await tab(lin, "Watch").tap();
  await expect(rows(lin)).toHaveText([/Minesweeper.*Ada.*1 racer/]);
  await link(rows(lin), "Join").tap();
  await button(lin, "Join the race").tap();
  await startRace(ada, [lin]);
  await lin.goto(`${ownServer.url}watch`);
  await expect(rows(lin)).toHaveText([/2 racers · racing now/]);
  await expect(link(rows(lin), "Join")).toHaveAttribute("href", address);
});

test("the second Sam in a room is told apart", async ({ person }) => {
  const [first, second] = [await person("Sam"), await person(" Sam ")];
  await enter(second, await openRoom(first));
  await expect(first.locator(".members bdi")).toHaveText(["Sam", "Sam (2)"]);
  await expect(first.locator(".members .pennant")).toHaveText(["A", "B"]);
});

test("the Party preset is three short rounds of both games, in which a mine only freezes", async ({ person }) => {
  const [ada, lin] = [await person("Ada"), await person("Lin", PHONE)];
  await enter(lin, await openRoom(ada, "Flag maze"));
  await ada.getByRole("radio", { name: "Party" }).check();
  for (const page of [ada, lin]) await openChip(page);
  const rules = [
    "3 rounds on points",
    /Every second round: Flag maze.*4×4/,
    "A mine freezes you",
    "watching helps nobody",
    /time limit is 2\smin/,
  ];
  await expect(sheet(lin).locator("li")).toContainText(rules);
  await expect(sheet(lin).locator(".puzzle-name")).toHaveText(/Minesweeper.*Beginner.*no guessing/);
  for (const label of ["Beginner", "On points", "Both games in turn", "Freezes you"]) {
    await expect(sheet(ada).getByLabel(label)).toBeChecked();
  }
});

test("a quick race pairs strangers who want the same game, and starts one left alone against bots", {
  tag: "@slow",
}, async ({ person, ownServer }) => {
  const baseURL = ownServer.url;
  const [ada, lin] = [await person("Ada", { baseURL }), await person("Lin", { ...PHONE, baseURL })];
  const sam = await person("Sam", { baseURL });
  for (const page of [ada, lin, sam]) await page.goto("");
  await chooseGame(sam, "Flag maze");
  // A page that met nobody would call bots at once, so the first to wait is a bare socket.
  const [first] = await crowd(await person("", { baseURL }), 1);
  const code = await first.ask({ type: "quick", game: "mines" });
  for (const page of [ada, lin]) {
    await button(page, "Quick race").click();
    await expect(page).toHaveURL(`${baseURL}r/${code}`);
    await expect(page.getByText(/^Starting in/)).toBeVisible();
  }

  await button(sam, "Quick race").click();
  await expect(sam.getByText("Nobody else is looking just now, so you race bots.")).toBeVisible();
  expect(codeOf(sam.url())).not.toBe(code);
  await sam.locator(".arena.racing[data-game=maze]").waitFor();
  await expect(sam.locator(".lane").getByRole("img", { name: "Bot" })).toHaveCount(2);
  expect((await standings(sam).allTextContents()).sort()).toEqual(["Rusty", "Sam", "Sprocket"]);

  for (const page of [ada, lin]) await expect(standings(page)).toHaveText([first.name, "Ada", "Lin"]);
  await expect.poll(() => faces(ada)).toContain("0");
  expect(await faces(lin)).toBe(await faces(ada));
});

test("Invite hands the invitation to the phone's share sheet", async ({ person }) => {
  const ada = await person("Ada", PHONE);
  await ada.addInitScript(() => {
    navigator.share = async (data) => {
      window.shared = data;
    };
  });
  const address = await openRoom(ada);
  await button(ada, "Invite").tap();
  expect(await ada.evaluate(() => window.shared.url)).toBe(address);
});
