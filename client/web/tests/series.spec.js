import { findPath } from "./support/atlas.js";
import { expect, PHONE, test } from "./support/fixtures.js";
import { mouse, openAll, touch, walk } from "./support/hands.js";
import { clearBoard, codeOf, openRoom, TELEVISION } from "./support/party.js";
import { startProxy } from "./support/proxy.js";
import {
  addBot,
  button,
  cellsWith,
  connection,
  enter,
  expectToFit,
  faces,
  heading,
  lane,
  member,
  openRoomMenu,
  sorted,
} from "./support/screens.js";
import { answered, roundsEnded } from "./support/wiretap.js";

/** Runs in the page. A break is short, so this keeps each table shown, and counts frames that hid the code. */
function keepWatch() {
  const seen = { tables: {}, hidden: 0 };
  window.seen = seen;
  new MutationObserver(() => {
    const table = document.querySelector(".scores");
    if (table?.checkVisibility()) {
      seen.tables[table.caption.textContent] = [...table.tBodies[0].rows].map((row) =>
        [...row.querySelectorAll(".rank, bdi, td")].map((part) => part.textContent).join(" "),
      );
    }
    const box = document.querySelector(".join .room-code")?.getBoundingClientRect();
    const inside = box?.width > 0 && box.x >= 0 && box.y >= 0 && box.right <= innerWidth && box.bottom <= innerHeight;
    if (!inside) seen.hidden++;
  }).observe(document.body, { childList: true, subtree: true });
}

/** The table after these rounds, as "rank name wins points", worked out apart from the server. */
function tableAfter(rounds) {
  const scores = new Map();
  for (const standings of rounds) {
    for (const [place, { name: given, bot, status }] of standings.entries()) {
      const name = bot ? "Rusty" : given; // the page names a bot
      const { wins = 0, points = 0 } = scores.get(name) ?? {};
      const earned = standings.length - 1 - place + Number(status === "finished");
      scores.set(name, { name, wins: wins + Number(place === 0), points: points + earned });
    }
  }
  const all = [...scores.values()];
  const rank = (a) => 1 + all.filter((b) => (b.points - a.points || b.wins - a.wins) > 0).length;
  return all.map((score) => `${rank(score)} ${score.name} ${score.wins} ${score.points}`).sort();
}

const partyTest = test.extend({
  /** A second network beside `gateway`, with 300 ms of delay. */
  slowLine: async ({ server }, use) => {
    const proxy = await startProxy(server.url, "/", 300);
    await use(proxy);
    await proxy.stop();
  },
});

partyTest(
  "a series of both games outlasts its host, a lost connection and a slow line, before the big screen",
  { tag: "@slow" },
  async ({ person, gateway, slowLine }) => {
    test.slow();
    const ada = await person("Ada", { countdownMs: 500, breakMs: 1500 });
    const lin = await person("Lin", { ...PHONE, baseURL: gateway.url });
    const sam = await person("Sam", { ...PHONE, baseURL: slowLine.url });
    const screen = await person("", TELEVISION);
    const code = codeOf(await openRoom(ada));
    const racing = (page, game) => page.locator(`.arena.racing[data-game=${game}]`).waitFor();
    const done = (name) => expect(lane(screen, name)).toHaveAttribute("data-status", "finished");
    let rounds;

    /** With the preset, a board on the big screen would give the answers away. */
    async function expectLanesAlone(racers) {
      await expect(screen.locator(".lane:visible")).toHaveCount(racers);
      await expect(screen.locator(".wall canvas:visible, .wall .tiles:visible")).toHaveCount(0);
    }

    /** The bot's place is up to its dice, so the table is checked against the standings that it got. */
    async function expectRound(played, people, pages) {
      const ended = async () => (await roundsEnded(screen)).length;
      await expect.poll(ended, { timeout: 60_000, intervals: [100] }).toBe(played);
      rounds = await roundsEnded(screen);
      const standings = rounds.at(-1);
      expect(standings.filter(({ bot }) => !bot).map(({ name, status }) => `${name} ${status}`)).toEqual(people);
      // A bot gets only ten seconds more than the people, which may not be enough.
      const bots = standings.filter(({ bot }) => bot);
      expect(bots).toMatchObject([{ status: expect.stringMatching(/^(finished|timeout)$/), ranked: false }]);
      expect(bots[0].progress).toBeGreaterThan(0);
      const caption = `3 rounds on points · after round ${played}`;
      for (const page of pages) {
        const shown = () => page.evaluate((caption) => window.seen.tables[caption]?.toSorted(), caption);
        await expect.poll(shown).toEqual(tableAfter(rounds));
      }
    }

    await test.step("the big screen shows who has come", async () => {
      await ada.getByRole("radio", { name: "Party" }).check();
      await screen.goto(`tv/${code}`);
      await expect(heading(screen, "Scan to join the race")).toBeVisible();
      await expect(screen.locator(".join .room-code")).toHaveText(code);
      await Promise.all([lin, sam].map((page) => enter(page, `r/${code}`)));
      await addBot(ada, "Hard");
      await expect(screen.locator(".welcome bdi")).toHaveCount(4);
      await expect(screen.getByRole("img", { name: "Bot" })).toHaveCount(1);
      for (const page of [ada, lin, sam, screen]) await page.evaluate(keepWatch);
    });

    await test.step("round one is a board, the same for all", async () => {
      await button(ada, "Start the race").click();
      for (const page of [ada, lin, sam]) await racing(page, "mines");
      await expectLanesAlone(4);
      for (const page of [lin, sam]) expect(await faces(page)).toBe(await faces(ada));
      const clicks = await clearBoard(mouse, ada);
      await openAll(touch, lin, clicks);
      await done("Lin");
      await openAll(touch, sam, clicks);
      await expectRound(1, ["Ada finished", "Lin finished", "Sam finished"], [ada, lin, sam, screen]);
    });

    await test.step("round two is a maze, in which the host leaves and a phone drops out and returns", async () => {
      for (const page of [ada, lin, sam]) await racing(page, "maze");
      await expectLanesAlone(4);
      const path = await findPath(lin);
      await button(ada, "Leave").click();
      await button(ada.getByRole("dialog"), "Leave").click();
      await expect(lane(screen, "Ada")).toContainText("Resigned");

      await touch.step(lin, path[1]);
      await answered(lin);
      gateway.goDown();
      await expect(connection(lin)).toHaveText("Reconnecting");
      await expect(lane(screen, "Lin")).toContainText("Away");
      await touch.step(lin, path[2]);
      gateway.comeUp();
      await walk(touch, sam, path.slice(1, -1));
      await expect.poll(() => cellsWith(lin, ".walked")).toEqual(sorted(path.slice(0, 3)));
      await expect(lane(screen, "Lin")).not.toContainText("Away");
      await walk(touch, lin, path.slice(3));
      // Lin stays ahead of Sam in every round, so that the bot's place cannot bring about a play-off.
      await done("Lin");
      await walk(touch, sam, path.slice(-1));
      await expectRound(2, ["Lin finished", "Sam finished", "Ada resigned"], [lin, sam, screen]);
    });

    await test.step("round three starts by itself", async () => {
      for (const page of [lin, sam]) await racing(page, "mines");
      await expectLanesAlone(3);
      await expect(screen.locator(".margin .scores")).toBeInViewport({ ratio: 1 });
      await openAll(touch, sam, await clearBoard(touch, lin));
      await expectRound(3, ["Lin finished", "Sam finished"], [lin, sam, screen]);
    });

    await test.step("everyone sees the podium, and the code never left the big screen", async () => {
      const table = tableAfter(rounds);
      const champions = table.filter((row) => row.startsWith("1 ")).map((row) => row.match(/^1 (.*) \d+ \d+$/)[1]);
      for (const page of [lin, sam, screen]) {
        const title = page.getByRole("heading", { name: /(wins|share) the series/ });
        for (const name of champions) await expect(title).toContainText(name);
        await expect(page.locator(".podium b")).toHaveText(table.slice(0, 3).map((row) => row[0]));
        const names = await page.locator(".scores bdi").allTextContents();
        await expect(page.locator(".podium bdi")).toHaveText(names.slice(0, 3));
        await expectToFit(page);
      }
      await expect(screen.locator(".podium")).toBeInViewport({ ratio: 1 });
      expect(await screen.evaluate(() => window.seen.hidden)).toBe(0);
      await openRoomMenu(sam);
      await expect(member(sam, "Host").locator("bdi")).toHaveText(/^(Lin|Sam)$/);
    });
  },
);
