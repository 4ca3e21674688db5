// What a restarted server and a troubled cluster say, put in the mouth of a healthy one.

import { expect, test } from "./support/fixtures.js";
import { goBetween } from "./support/go-between.js";
import { keyboard, mouse, openAll } from "./support/hands.js";
import { knownBoard } from "./support/puzzles.js";
import {
  addBot,
  button,
  choose,
  connection,
  enter,
  expectFaces,
  filmBoard,
  hostRoom,
  lane,
  playChallenge,
  takeHint,
  verdict,
} from "./support/screens.js";
import { english } from "./support/words.js";

const trouble = (page) => page.locator(".trouble");
const keptMoves = (page) => page.evaluate(() => Object.keys(sessionStorage).filter((key) => /kept\./.test(key)).length);

async function soloGame(person) {
  const [page, board] = [await person("Ada"), knownBoard()];
  const between = await goBetween(page);
  await playChallenge(page, board);
  return { page, board, between };
}

/**
 * Ada races Lin, and nothing that she does reaches the disk. `crash` shows her the round
 * as it began, and each move that she sends again gets the answer that it got before.
 */
async function forgetfulRace(person, onMine) {
  const [ada, lin, board] = [await person("Ada"), await person("Lin"), knownBoard()];
  const between = await goBetween(ada);
  const [answers, resent] = [[], []];
  let [start, crashed] = [undefined, false];
  between.edit = (message) => {
    if (message.type === "started") start = message;
    // The real server may follow the join's snapshot with another, when it has seen the seat come back.
    if (message.type === "room" && crashed && !message.re) return { type: "withheld" };
    if (message.type === "room" && crashed) return { ...message, racers: start.racers, boards: start.boards };
    if (message.type !== "moved" || !message.re) return message;
    answers[message.n] ??= { ...message, durable: 0 };
    return { ...message, durable: 0 };
  };
  await enter(lin, await hostRoom(ada, board));
  if (onMine) await choose(ada, onMine);
  await button(ada, "Start the race").click();
  await expectFaces(ada, board.faces());
  function crash() {
    crashed = true;
    between.keepBack = (request) => request.type === "move" && resent.push(request) > 0;
    between.close(1012);
  }
  function answer(changes) {
    for (const { n, id } of resent) between.say({ ...answers[n], ...changes, re: id });
  }
  return { ada, board, between, resent, crash, answer };
}

const numbered = (cells) => cells.map((cell, i) => expect.objectContaining({ n: i + 1, action: "reveal", cell }));

test("moves that a crash lost are sent again, and the board never goes back", async ({ person }) => {
  const { ada, board, resent, crash, answer } = await forgetfulRace(person);
  const [clicks, next] = [board.clicks.slice(0, 4), board.clicks[4]];
  await openAll(mouse, ada, clicks);
  await expectFaces(ada, board.faces(clicks));
  const film = await filmBoard(ada);
  crash();
  await expect.poll(() => resent).toEqual(numbered(clicks));
  answer();
  await mouse.open(ada, next);
  await expect.poll(() => resent).toEqual(numbered([...clicks, next]));
  expect(await film()).toEqual([board.faces(clicks), board.faces([...clicks, next])]);
});

test("a finishing move that a crash lost is sent again, and the finish stays on the screen", async ({ person }) => {
  const { ada, board, between, resent, crash, answer } = await forgetfulRace(person);
  await openAll(mouse, ada, board.clicks);
  await expect(verdict(ada)).toContainText("The others are still racing.");
  crash();
  await expect.poll(() => resent).toEqual(numbered(board.clicks));
  await expect(lane(ada, "Ada")).toHaveAttribute("data-status", "finished");
  answer();
  between.say({ type: "crowd", spectators: 7 }); // shows that the answers have been read
  await expect(ada.locator(".eyes")).toHaveText("7");
  await expect(lane(ada, "Ada")).toHaveAttribute("data-status", "finished");
  await expect(verdict(ada)).toContainText("The others are still racing.");
});

test("a move made after a freeze is not sent again into that freeze", async ({ person }) => {
  const { ada, board, resent, crash, answer } = await forgetfulRace(person, "Freezes you");
  const [[mine], [safe]] = [board.mines, board.lone];
  await mouse.open(ada, mine);
  await expect(ada.locator(".ice")).toContainText("Frozen");
  await expect(ada.locator(".ice")).toBeEmpty();
  await mouse.open(ada, safe);
  await expectFaces(ada, board.faces([safe], { [mine]: "*" }));
  crash();
  await expect.poll(() => resent).toEqual(numbered([mine]));
  answer({ frozenUntil: Date.now() + 60_000 });
  await expect(ada.locator(".ice")).toContainText("Frozen");
  expect(resent).toHaveLength(1);
  answer({ frozenUntil: 1 });
  await expect.poll(() => resent).toEqual(numbered([mine, safe]));
});

test("answered moves outlast a reload until they are on disk", async ({ person }) => {
  const { ada, board, resent, crash, answer } = await forgetfulRace(person);
  const [clicks, address] = [board.clicks.slice(0, 3), ada.url()];
  await openAll(mouse, ada, clicks);
  await expectFaces(ada, board.faces(clicks));
  await ada.goto("about:blank");
  crash();
  await ada.goto(address);
  await expect.poll(() => resent).toEqual(numbered(clicks));
  answer();
  await expectFaces(ada, board.faces(clicks));
});

test("moves are let go once they are on disk, or when a failing one has left too many", async ({ person }) => {
  const { page, board, between } = await soloGame(person);
  const clicks = board.lone.slice(0, 5);
  between.edit = (message) =>
    message.type === "moved" ? { ...message, durable: Math.max(message.n - 2, 0) } : message;
  await openAll(mouse, page, clicks);
  await expectFaces(page, board.faces(clicks));
  expect(await keptMoves(page)).toBe(2);

  between.edit = (message) => (message.type === "moved" ? { ...message, durable: 3 } : message);
  await keyboard.mark(page, board.mines[0]);
  await page.getByRole("grid").evaluate((grid) => {
    for (let i = 0; i < 950; i++) grid.dispatchEvent(new KeyboardEvent("keydown", { key: "f", code: "KeyF" }));
  });
  await expect.poll(() => keptMoves(page), { timeout: 45_000 }).toBe(900); // all 950 have to be answered first
});

test("while the service is away a banner says so, and the seat and the moves are kept", async ({ person }) => {
  const { page, board, between } = await soloGame(person);
  const [a, b] = board.lone;
  between.keepBack = (request) => ["join", "move"].includes(request.type) && between.refuse(request, "unavailable");
  between.say({ type: "service", available: false });
  await expect(connection(page)).toHaveText("Unavailable");
  await expect(trouble(page)).toHaveText(english["connection.unavailable.why"]);
  await mouse.open(page, a);
  await expect.poll(() => between.sent("move").length).toBeGreaterThan(1);

  between.close(1012);
  await expect.poll(() => between.sent("join").length).toBeGreaterThan(1);
  between.say({ type: "service", available: false });
  await mouse.open(page, b);
  await takeHint(page);
  await expect(page.locator(".toast")).toHaveText(english["error.unavailable"]);

  between.keepBack = () => false;
  between.say({ type: "service", available: true });
  await expectFaces(page, board.faces([a, b]));
  await expect(connection(page)).toHaveAttribute("data-state", "online");
  await expect(trouble(page)).toBeHidden();
});

test("a page loaded while the service is away gets its seat back without a click", async ({ person }) => {
  const { page, board, between } = await soloGame(person);
  between.keepBack = (request) => request.type === "join" && between.refuse(request, "unavailable");
  await page.reload();
  await expect.poll(() => between.sent("join").length).toBeGreaterThan(1);
  await expect(page.getByRole("heading", { name: english["invitation.resuming"] })).toBeVisible();
  between.keepBack = () => false;
  await expectFaces(page, board.faces());
});

test("a join that takes eight seconds is not taken for a dead socket", async ({ person }) => {
  const [page, board] = [await person("Ada"), knownBoard()];
  const between = await goBetween(page);
  await page.clock.install();
  await playChallenge(page, board);
  await page.clock.pauseAt(Date.now() + 4000);
  const held = [];
  between.keepBack = ({ type }, pass) => type !== "hello" && held.push(pass) > 0;
  between.close(1012);
  await expect(connection(page)).toHaveText("Reconnecting");
  await page.clock.runFor(250);
  await expect.poll(() => between.sent("join")).toHaveLength(1);
  // A tab that comes to the front is the least patient.
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await page.clock.runFor(8500);
  await expect(connection(page)).toHaveText("Reconnecting");

  between.keepBack = () => false;
  for (const pass of held) pass();
  await expect(connection(page)).toHaveAttribute("data-state", "online");
  expect(between.sockets).toBe(2);
});

/** Runs in the page, so that a failure is not counted before the page has heard of it. */
function countFailures() {
  const { fetch, WebSocket } = window;
  window.failures = 0;
  window.fetch = (...request) => {
    const reply = fetch(...request);
    reply.catch(() => window.failures++);
    return reply;
  };
  window.WebSocket = class extends WebSocket {
    constructor(...address) {
      super(...address);
      this.addEventListener("close", () => window.failures++);
    }
  };
}

test("while the server is away the page tries again every second", async ({ person, gateway }) => {
  const page = await person("Ada");
  await page.addInitScript(countFailures);
  await page.clock.install();
  await page.goto(gateway.url);
  await expect(connection(page)).toHaveAttribute("data-state", "online");
  await page.clock.pauseAt(Date.now() + 4000);
  gateway.goDown();
  await expect(connection(page)).toHaveText("Reconnecting");
  const tries = () => page.evaluate(() => window.failures);
  for (let second = 1; second <= 12; second++) {
    const before = await tries();
    await page.clock.runFor(1000);
    await expect.poll(tries).toBeGreaterThan(before);
  }
  gateway.comeUp();
  await page.clock.resume();
  await expect(connection(page)).toHaveAttribute("data-state", "online");
});

test("a refusal for too much work says what there has been too much of", async ({ person }) => {
  const { page, between } = await soloGame(person);
  const toast = page.locator(".toast");
  between.keepBack = (request) =>
    ["hint", "start", "create"].includes(request.type) && between.refuse(request, "rate_limited");
  await button(page, "New game").click();
  await expect(toast).toHaveText(english["error.rate_limited.start"]);
  await takeHint(page);
  await expect(toast).toHaveText(english["error.rate_limited.hint"]);
  await page.getByRole("link", { name: "Flagrace" }).click();
  await button(page, "Play").click();
  await expect(toast).toHaveText(english["error.rate_limited.start"]);
});

test("a rival's bar glides from one report to the next", async ({ person }) => {
  const [ada, board] = [await person("Ada", { reducedMotion: "no-preference" }), knownBoard()];
  await hostRoom(ada, board);
  await addBot(ada, "Medium");
  const devtools = await ada.context().newCDPSession(ada);
  const glides = [];
  devtools.on("Animation.animationStarted", ({ animation }) => glides.push(animation));
  await devtools.send("Animation.enable");
  await button(ada, "Start the race").click();
  const source = expect.objectContaining({ duration: 350, easing: "linear" });
  await expect.poll(() => glides).toContainEqual(expect.objectContaining({ type: "CSSTransition", source }));
});

test("a full server is called full, and is tried again", async ({ person }) => {
  const page = await person("Ada");
  const between = await goBetween(page);
  between.keepBack = () => {
    between.close(1013);
    return true;
  };
  await page.goto("");
  await expect(trouble(page)).toHaveText(english["error.server_full"]);
  between.keepBack = () => false;
  await expect(connection(page)).toHaveAttribute("data-state", "online", { timeout: 15_000 });
});
