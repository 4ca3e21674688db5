// What the player is in the middle of outlasts whatever the server says.

import { expect, test } from "./support/fixtures.js";
import { goBetween } from "./support/go-between.js";
import { mouse } from "./support/hands.js";
import { codeOf, crowd, said } from "./support/party.js";
import { knownBoard } from "./support/puzzles.js";
import { button, enter, heading, hostRoom, lane, member, startRace, switchLanguage } from "./support/screens.js";
import { roundsEnded } from "./support/wiretap.js";

const log = (page) => page.getByRole("log");

/** Ada's lobby, where four guests have said twelve lines. The first of them holds "go" back until `go`. */
async function talkativeRoom(person) {
  const [ada, board] = [await person("Ada", { countdownMs: 100 }), knownBoard()];
  const guests = await crowd(await person(""), 4);
  const code = codeOf(await hostRoom(ada, board));
  // All join before any speaks. A snapshot could otherwise show the twelfth line ahead of the message that repeats it,
  // and that message would take the log to its end again if it came in the same frame as the reader's scroll.
  for (const guest of guests) await guest.ask({ type: "join", code });
  await member(ada, guests.at(-1).name).waitFor();
  for (const [i, guest] of guests.entries()) {
    for (const n of [1, 2, 3]) await guest.ask({ type: "chat", text: `Line ${n}` });
    await expect(said(ada)).toHaveCount(3 * (i + 1)); // a room takes only so many lines in one tick
  }
  await guests[0].ask({ type: "loading", loading: true });

  /** Calls `check` in the lobby, the countdown, the race and its result, before and after a new line in each. */
  async function throughARound(check) {
    async function stage(name, speaker) {
      await expect(log(ada)).toBeVisible();
      await check(name);
      await speaker.ask({ type: "chat", text: name });
      await expect(said(ada).last()).toHaveText(name);
      await check(`${name}, after a new line`);
    }
    await stage("lobby", guests[0]);
    await button(ada, "Start the race").click();
    await heading(ada, "Get ready").waitFor();
    await stage("countdown", guests[1]);
    await guests[0].ask({ type: "loading", loading: false });
    await ada.locator(".arena.racing").waitFor();
    await stage("race", guests[2]);
    for (const guest of guests) await guest.ask({ type: "resign" });
    await mouse.open(ada, board.mines[0]);
    await button(ada, "Rematch").waitFor();
    await stage("result", guests[3]);
  }
  return { ada, throughARound };
}

test("a chat of twelve lines stays at its last line through the countdown, “go” and the result", async ({ person }) => {
  const { ada, throughARound } = await talkativeRoom(person);
  const place = () =>
    log(ada).evaluate(({ scrollTop, scrollHeight, clientHeight }) => ({
      scrolled: scrollTop > 0,
      atEnd: scrollHeight - scrollTop - clientHeight < 2,
    }));
  await throughARound((stage) => expect.poll(place, stage).toEqual({ scrolled: true, atEnd: true }));
});

test("a reader who has scrolled the chat up stays put", async ({ person }) => {
  const { ada, throughARound } = await talkativeRoom(person);
  await log(ada).evaluate(async (el) => {
    el.scrollTo(0, 40);
    await new Promise((resolve) => el.addEventListener("scroll", resolve));
  });
  await throughARound((stage) => expect.poll(() => log(ada).evaluate((el) => el.scrollTop), stage).toBe(40));
});

test("half a line of chat keeps its text, caret and focus through arrivals, a round's end and a new language", async ({
  person,
}) => {
  const [ada, board] = [await person("Ada"), knownBoard()];
  const [rival, latecomer] = await crowd(await person(""), 2);
  const code = codeOf(await hostRoom(ada, board));
  const field = ada.locator(".chat input");
  /** Typing goes wherever the focus and the caret are. */
  async function typeOn(letter, whole) {
    await ada.keyboard.type(letter);
    await expect(field).toHaveValue(whole);
  }
  await field.fill("!");
  await field.press("Home");
  await rival.ask({ type: "join", code });
  await member(ada, rival.name).waitFor();
  await typeOn("g", "g!");

  await startRace(ada, []);
  await mouse.open(ada, board.mines[0]);
  await expect(lane(ada, "Ada")).toContainText("Out");
  await expect(field).toHaveValue("g!");
  await field.press("End");
  await field.press("ArrowLeft");
  await latecomer.ask({ type: "join", code, role: "spectator" });
  await expect(ada.locator(".eyes")).toHaveText("1");
  await typeOn("o", "go!");
  await rival.ask({ type: "resign" });
  await button(ada, "Rematch").waitFor();
  await typeOn("o", "goo!");
  await switchLanguage(ada, "fr");
  await typeOn("d", "good!");
});

test("a Resign dialog closes when its round ends, and resigns nothing in the next", async ({ person }) => {
  const [ada, [host]] = [await person("Ada"), await crowd(await person(""), 1)];
  const between = await goBetween(ada);
  const settings = { game: "mines", countdownMs: 0, timeLimitMs: 3000, series: { rounds: 3, breakMs: 60_000 } };
  await enter(ada, `r/${await host.ask({ type: "create", settings })}`);
  await host.ask({ type: "start" });
  await button(ada, "Resign").click();
  await button(ada.getByRole("dialog"), "Resign").focus();
  await expect.poll(() => roundsEnded(ada), { intervals: [100] }).toHaveLength(1);
  await expect(ada.locator("dialog")).toHaveCount(0);

  await host.ask({ type: "start" });
  await ada.locator(".arena.racing").waitFor();
  await ada.keyboard.press("Enter");
  await expect(ada.getByRole("grid")).toBeFocused();
  expect(between.sent("resign")).toEqual([]);
});
