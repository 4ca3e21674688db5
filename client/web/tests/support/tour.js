// A walk through every screen and dialog, for checks that must hold on all of them.

import { adminLink, playLikeAScript, report } from "./admin.js";
import { findPathByFlags } from "./atlas.js";
import { addExtras, enterEvent, makeEvent, post, SMALL_MAZE, seekDuel, takeAStep, winMaze } from "./events.js";
import { PHONE } from "./fixtures.js";
import { addPupils, invitationOf, makeGroup } from "./groups.js";
import { loseMaze, mouse, openAll, solveMaze, walk, winEasyBoard } from "./hands.js";
import { codeOf, crowd, openRoom, say, TELEVISION } from "./party.js";
import { knownBoard, knownMaze } from "./puzzles.js";
import { sampleReplay } from "./replays.js";
import {
  addBot,
  button,
  challengeLink,
  choose,
  confirm,
  enter,
  goHome,
  hostRoom,
  inRoomMenu,
  link,
  openChip,
  openOwnData,
  openOwnPage,
  playChallenge,
  playSolo,
  sheet,
  startRace,
  tab,
  upload,
} from "./screens.js";
import { startServer } from "./server.js";
import { english } from "./words.js";

/**
 * Each leg calls `check(name, page, show)` at every stop. `show(words)` brings the stop into view in
 * the language of that catalogue and waits for it, so a check may change the language and call it again.
 */
function stops(check) {
  return async (name, page, ready, open) => {
    async function show(words = english) {
      await open?.(words);
      for (const selector of [ready].flat()) await page.locator(selector).first().waitFor();
    }
    await check(name, page, show);
    await closeDialog(page);
  };
}

export async function closeDialog(page) {
  await page.evaluate(() => document.querySelector("dialog")?.close());
  await page.waitForFunction(() => !history.state?.sheets);
}

/** Presses the buttons with these texts, one after another. A wide screen has no More. */
const press =
  (page, ...keys) =>
  async (words) => {
    for (const key of keys) {
      const scope = (await page.locator("dialog").count()) ? sheet(page) : page;
      if (key !== "home.more" || page.viewportSize().width < 768) await button(scope, words[key]).click();
    }
  };

const unfold = (page) => page.locator(".afterword").evaluate((details) => (details.open = true));

async function lobby(person, check, device) {
  const stop = stops(check);
  const [ada, lin] = [await person("Ada", { ...device, countdownMs: 60_000 }), await person("Lin", PHONE)];
  const address = await openRoom(ada);
  await inRoomMenu(ada, (menu) => menu.getByLabel("List this room").check());
  await ada.getByLabel("Party").check();
  await addBot(ada, "Medium");
  await lin.goto("watch");
  await stop("the listed rooms", lin, ".rows li");
  await tab(lin, "Play").click();
  await stop("home", lin, ".daily");
  await stop("a game's options", lin, "dialog", () => openChip(lin));
  await stop("more ways to play", lin, "dialog", press(lin, "home.more"));
  await stop("how to play", lin, ".how", press(lin, "home.more", "help.title"));
  await stop("preferences", lin, "dialog", press(lin, "preferences.title"));
  await stop("an error's toast", lin, ".toast", async (words) => {
    await press(lin, "home.haveCode")(words);
    await lin.getByLabel(words["home.code"]).fill("ZZ");
    await lin.keyboard.press("Enter");
    await lin.getByText(words["error.no_such_room"]).waitFor();
  });
  await lin.goto("c/mines-broken");
  await stop("a broken link", lin, ".problem");
  await lin.goto(address);
  await stop("invitation", lin, ".room-code");
  await enter(lin, address);
  await say(lin, "Good luck, everyone");
  await stop("lobby as guest", lin, ".chat-line bdi");
  await stop("the chat", lin, ".said p", () => lin.locator(".chat-line").click());
  await stop("the rules as a guest reads them", lin, ".summary", () => openChip(lin));
  await stop("lobby as host", ada, ".presets");
  await stop("the rules", ada, "dialog .choice", () => openChip(ada));
  await stop("the room's menu", ada, ".door", press(ada, "room.menu"));
  await stop("managing a member", ada, "dialog + dialog", async (words) => {
    await press(ada, "room.menu")(words);
    await ada.locator("dialog .members .button").last().click();
  });
  const screen = await person("", TELEVISION);
  await screen.goto(`tv/${codeOf(address)}`);
  await stop("big screen's welcome", screen, ".welcome li");
  await inRoomMenu(ada, async (menu) => {
    await menu.getByLabel("Those who know a password").check();
    await menu.getByLabel("Password", { exact: true }).fill("secret");
    await button(menu, "Set").click();
  });
  await button(ada, "Start the race").click();
  await stop("countdown", lin, ".count");
  const sam = await person("Sam", PHONE);
  await sam.goto(address);
  await stop("asking for a password", sam, "[type=password]", press(sam, "invitation.join"));
}

async function races(person, check, device) {
  const stop = stops(check);
  const [ada, lin] = [await person("Ada", { ...device, breakMs: 600_000 }), await person("Lin", PHONE)];
  const [sam, screen, board] = [await person("Sam", PHONE), await person("", TELEVISION), knownBoard()];
  const address = await hostRoom(ada, board);
  await choose(ada, "On wins", ["2"], "Both games in turn", "Allow hints");
  await enter(lin, address);
  await enter(sam, address, "Watch");
  await screen.goto(`tv/${codeOf(address)}`);
  await startRace(ada, [lin]);
  await mouse.mark(ada, board.mines[0]);
  await stop("Minesweeper in play", ada, "[data-face=F]");
  await stop("resigning", lin, "dialog", press(lin, "arena.resign"));
  await stop("spectator", sam, ".common-title");
  await stop("big screen in a race", screen, ".thumbnail");
  await mouse.open(lin, board.mines[0]);
  await openAll(mouse, ada, board.clicks);
  await stop("Minesweeper won, with the series' table", ada, [".scores", ".gap"]);
  await stop("the host's list after a round", ada, "dialog", press(ada, "room.menu"));
  await button(lin, "Heat map").click();
  await stop("Minesweeper lost, with the heat map", lin, "[data-chance='100']");

  await startRace(ada, [lin], "Next round now");
  await stop("maze in play", lin, ".way");
  await stop("how to play a maze", lin, "dialog", press(lin, "help.title"));
  await stop("spectator of a maze", sam, ".tiles");
  await button(lin, "Resign").click();
  await button(lin.getByRole("dialog"), "Resign").click();
  await stop("waiting for the others", lin, ".verdict h2");
  await walk(mouse, ada, (await findPathByFlags(ada)).slice(1));
  await stop("maze won, with the podium", ada, ".podium");
  await stop("big screen's podium", screen, ".podium");
}

async function teams(person, check, device) {
  const stop = stops(check);
  const [ada, lin, board] = [await person("Ada", device), await person("Lin", PHONE), knownBoard()];
  const address = await hostRoom(ada, board);
  await ada.getByLabel("Teams").check();
  await inRoomMenu(ada, (menu) => menu.getByLabel("Those I let in").check());
  await lin.goto(address);
  await button(lin, "Join the race").click();
  await stop("waiting to be let in", lin, ".notice p[role=status]");
  await stop("a lobby of teams, with someone waiting", ada, [".knocks li", "h3.team"]);
  await ada.locator(".knocks .primary").click();
  await lin.locator(".room").waitFor();
  await startRace(ada, [lin]);
  await stop("a shared board", lin, ".lives");
  await stop("a team's chat", lin, "dialog", press(lin, "chat.title"));
  await stop("the host's tools in a round", ada, "dialog", press(ada, "room.menu"));
  await openAll(mouse, lin, board.clicks);
  await confirm(ada, "Resign");
  await stop("a race's result", lin, [".podium", ".tally"]);
  await unfold(lin);
  await stop("who did what", lin, [".shares", ".afterword .figures"]);
}

async function records(person, check, device) {
  const stop = stops(check);
  const [ada, maze] = [await person("Ada", device), knownMaze()];
  await playChallenge(ada, maze);
  await mouse.step(ada, maze.mine);
  await stop("maze lost", ada, [".lesson", ".map svg"]);
  await unfold(ada);
  const { href, result, player } = await challengeLink(ada);
  await ada.goto(href);
  await stop("challenge", ada, ".rows li");
  await ada.goto(`results/${result}`);
  await stop("replay", ada, ".transport");
  await ada.goto("daily/maze");
  await button(ada, "Play now").click();
  await loseMaze(ada);
  await link(ada, "The day’s table").click();
  await stop("daily", ada, [".rows li", "input[readonly]"]);
  await ada.goto("records");
  await stop("leaderboards", ada, ["main .chip", "main .aside"]);
  await stop("the leaderboards' filter", ada, "dialog select", () => openChip(ada));
  await ada.goto(`players/${player}`);
  await stop("player", ada, [".rows li", ".figures", ".borders .map svg"]);
  await stop("erasing", ada, "dialog + dialog", press(ada, "data.title", "data.erase"));
  await openOwnData(ada);
  await button(ada, "Play on another device").click();
  await ada.goto(await ada.getByLabel("Open this link there").inputValue());
  await stop("identity", ada, ".notice .primary");
  await ada.goto("r/ZZZZZZ");
  await button(ada, "Join the race").click();
  await stop("a closed room", ada, ".notice a");
}

async function solo(person, check, device) {
  const stop = stops(check);
  const ada = await person("Ada", device);
  await playChallenge(ada, knownBoard());
  await stop("solo Minesweeper in play", ada, ".restart");
  await stop("the warning before a hint", ada, "dialog", press(ada, "mines.hint"));
  await playSolo(ada, "Flag maze", "4×4");
  await solveMaze(ada);
  await stop("a solo win with a personal best", ada, [".final-time", ".record", ".standing a", ".standing span"]);
  await winEasyBoard(ada);
  await ada.locator(".standing a").click();
  await stop("a leaderboard with entries", ada, ".rows .own small + small");
  await openOwnPage(ada);
  await stop("a player's trend", ada, [".trend .chip", ".chart"]);
  await ada.goto("daily/mines");
  await button(ada, "Play now").click();
  await stop("a daily try in play", ada, ".badge");
  await goHome(ada);
  await stop("home, with a try to continue", ada, [".seated", ".streak"]);
  await link(ada, "Daily board Continue").click();
  await stop("daily, with Continue", ada, [".rows li", "main .primary"]);
  await ada.goto("");
  await upload(ada, sampleReplay());
  await stop("a replay from a file, with its review", ada, [".moments li", ".side .primary"]);
  await ada.goto("learn");
  await stop("the lessons", ada, [".lessons li", ".map svg"]);
  await link(ada, "Reduction").click();
  await stop("an exercise", ada, ".exercise [data-cell]");
  await button(ada, "Show me").click();
  await stop("an exercise with its proof", ada, ".hinted");
}

async function geography(person, check, device) {
  const stop = stops(check);
  const ada = await person("Ada", device);
  await ada.goto("atlas/FR");
  await stop("the atlas", ada, [".neighbours .unasked", ".map svg"]);
  await ada.goto("");
  await ada.getByLabel("Flag maze").check();
  await stop("choosing countries", ada, ["dialog .map svg", "dialog [role=status] button"], async (words) => {
    await openChip(ada);
    await press(ada, "maze.choose")(words);
    await ada.locator(".country-list input").first().check();
  });
  await playSolo(ada, "Flag maze", "Americas", "Show map");
  await stop("a maze with its map", ada, ".map svg");
}

async function events(person, check, device) {
  const stop = stops(check);
  const [ada, extras] = [await person("Ada", device), await person("")];
  const address = await makeEvent(ada, {
    format: "knockout",
    about: "Eight o’clock sharp",
    breakMs: 600_000,
    waitMs: 600_000,
  });
  await addExtras(extras, address, ["Maximiliane Featherstone", "Lin", "Sam", "Kim", "Joe"]);
  await enterEvent(ada, address);
  await ada.locator(".organiser summary").click();
  await stop("an event that waits", ada, ".standings tr:nth-child(6)");
  await button(ada, "Start the event").click();
  await stop("a bracket, with a call", ada, [".bracket", ".call"]);
  await stop("correcting a result", ada, "dialog", press(ada, "event.amend"));
  await post(ada, `events/${address.split("/").at(-1)}/acts`, { kind: "pause" });
  await button(ada, "Go to my race").click();
  await stop("a heat that gathers", ada, ".guests");
  await post(ada, `events/${address.split("/").at(-1)}/acts`, { kind: "resume" });
  await winMaze(ada);
  await stop("a heat that has ended", ada, ".verdict .next a");
  await ada.goto(`${address}?screen`);
  await stop("an event's big screen", ada, [".way-in .qr", ".acts"]);
  const homework = await makeEvent(ada, { format: "open", classroom: true });
  await button(ada, "Start the event").click();
  await addExtras(extras, homework, ["Maya Cohen", "Noor Haddad"]);
  await stop("a class's report", ada, [".report .map svg", ".pairing"]);
  await ada.goto("events");
  await stop("friends and events", ada, ".rows li");
  await stop("making an event", ada, "dialog", async (words) => {
    await press(ada, "event.new")(words);
    await ada.locator("dialog summary").click();
  });
}

async function groups(person, check, device) {
  const stop = stops(check);
  const [ada, lin] = [await person("Ada", device), await person("Maximiliane Featherstone", device)];
  await makeGroup(ada, "The Tuesday Evening Club of Ys");
  await lin.goto(await invitationOf(ada));
  await stop("a group's invitation", lin, ".notice input");
  await button(lin, "Join the group").click();
  await lin.locator(".group").waitFor();
  await post(ada, "events", {
    name: "Club night",
    format: "roundRobin",
    settings: SMALL_MAZE,
    group: ada.url().split("/").at(-1),
    weekly: true,
    startsAt: Date.now() + 86_400_000,
  });
  await button(lin, "Take my try: Minesweeper").click();
  await lin.locator(".arena.racing").waitFor();
  await confirm(lin, "Resign");
  await button(lin, "Back to the group").click();
  await button(lin, "Call the others").click();
  await stop("a group's room", lin, ".lobby .puzzle-name");
  await stop("a call", ada, ".call");
  await ada.reload();
  await stop("a group", ada, [".group-table tbody tr", ".group-events li"]);
  await stop("a group's settings", ada, "dialog select", press(ada, "group.settings"));
  await stop("a member", ada, "dialog .toggle", () => ada.locator(".group-members button").last().click());
  await ada.goto("");
  await stop("home, with a group", ada, ".groups .badge");
  await ada.goto("friends");
  await stop("friends, with a group", ada, [".groups", ".rows li"]);
  await ada.goto("me");
  await stop("a device's code", ada, ".device-qr", press(ada, "data.title", "data.move"));
  await ada.goto("identity");
  await stop("who is playing", ada, ".notice input");
  const address = await makeGroup(ada, "7b", "New class");
  await stop("pasted names", ada, ".roster .badge", async (words) => {
    await press(ada, "class.add")(words);
    await ada.locator("textarea").fill("Name\nCohen, Maya\nCohen, Maya");
  });
  await addPupils(ada, "Maya Cohen\nMaximiliane Featherstonehaugh-Cholmondeley\nنور حداد");
  await stop("pupils' cards", ada, ".pupil-cards img", press(ada, "class.cards"));
  const { id } = await post(ada, "events", {
    name: "Week 1",
    format: "open",
    settings: SMALL_MAZE,
    group: address.split("/").at(-1),
  });
  await post(ada, `events/${id}/start`);
  await ada.reload();
  await stop("a class", ada, ".class-report tbody tr");
  await ada.goto(`events/${id}`);
  await stop("an assignment", ada, ".not-begun");
}

async function watching(person, check, device) {
  const [stop, server] = [stops(check), await startServer()];
  try {
    const [ada, fan] = [
      await person("Ada", { baseURL: server.url }),
      await person("Fan", { ...device, baseURL: server.url }),
    ];
    await fan.goto("watch");
    await stop("a race of bots", fan, [".course", ".featured .thumbnail"]);
    for (const [count, game, watch] of [
      [8, "mines", "fair"],
      [64, "mines", "live"],
      [2, "maze", "fair"],
    ]) {
      const racers = await crowd(ada, count);
      const code = await racers[0].ask({
        type: "create",
        settings: {
          game,
          watch,
          onMine: "penalty",
          countdownMs: 0,
          puzzle: game === "mines" ? { level: "expert" } : {},
          series: { wins: 2 },
        },
      });
      for (const racer of racers.slice(1)) await racer.ask({ type: "join", code });
      for (const request of [{ type: "access", listed: true }, { type: "start" }]) await racers[0].ask(request);
      await fan.goto(`watch/${code}`);
      await fan.locator(".course").waitFor();
      for (const [i, racer] of racers.entries())
        for (let n = 1; n <= 1 + (i % 3); n++)
          await racer
            .ask({
              type: "move",
              round: 1,
              n,
              action: game === "mines" ? "reveal" : "step",
              cell: game === "mines" ? (i * 37 + n * 101) % 480 : 1 + 4 * i,
            })
            .catch(() => {});
      await stop(`${count} on the Watch tab`, fan, [".on-stage .thumbnail", ".stakes"]);
      await enter(fan, `r/${code}`, "Watch");
      await stop(`${count} in their room`, fan, ".sideline .course");
      await button(fan, "Leave").click();
      await fan.locator(".home").waitFor();
      await racers[0].ask({ type: "endRound" });
      await fan.goto(`watch/${code}`);
      await stop(`${count} after their round`, fan, ".on-stage .featured");
    }
  } finally {
    await server.stop();
  }
}

async function duels(person, check, device) {
  const stop = stops(check);
  const [ada, lin] = [await person("Ada", device), await person("Lin", PHONE)];
  await seekDuel(ada);
  await stop("the queue", ada, ".notice strong");
  await seekDuel(lin);
  await takeAStep(lin);
  await winMaze(ada);
  await confirm(lin, "Leave");
  await stop("a duel's outcome", ada, ".guests .gain");
  await openOwnPage(ada);
  await stop("a rating", ada, ".rating .chart");
}

async function operating(person, check, device) {
  const [stop, server] = [stops(check), await startServer(undefined, true)];
  try {
    const at = { ...device, baseURL: server.url };
    const [ada, lin, operator] = [await person("Ada", at), await person("Lin", at), await person("Op", at)];
    await playLikeAScript(lin);
    await stop("a held run", lin, ".ranking");
    await enter(lin, await openRoom(ada));
    await say(lin, "Nobody here can play");
    await ada.getByText("Nobody here can play").waitFor();
    const openChat = async () => (await ada.locator(".chat-line").count()) && ada.locator(".chat-line").click();
    await stop("the report's dialog", ada, "dialog select", async (words) => {
      await openChat();
      await press(ada, "flagged.title")(words);
    });
    await openChat();
    await report(ada);
    await closeDialog(ada);
    await operator.goto("admin");
    await stop("the admin page, signed out", operator, ".notice code");
    await operator.goto(adminLink(server));
    await operator.getByLabel("The site’s name").fill("The Tuesday Evening Club of Ys");
    await operator.getByLabel("Notice on contact and privacy").fill("Write to the club.\nWe keep results for a year.");
    await button(operator, "Save").click();
    await operator.getByLabel("Minutes until a restart").fill("20");
    await button(operator, "Announce").click();
    await stop("the admin page", operator, ["blockquote", ".restart"]);
    await stop("the ban's dialog", operator, "dialog", press(operator, "admin.ban"));
    await ada.goto("notice");
    await stop("the notice", ada, "text=We keep results");
  } finally {
    await server.stop();
  }
}

export const legs = {
  groups,
  watching,
  "before a race": lobby,
  "of a series": races,
  "of teams": teams,
  "of results and records": records,
  "of solo games": solo,
  "of the atlas": geography,
  "of events": events,
  "of duels": duels,
  "of the operator": operating,
};
