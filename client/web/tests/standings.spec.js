import { addExtras, enterEvent, makeEvent, post, SMALL_MAZE, standing } from "./support/events.js";
import { expect, test } from "./support/fixtures.js";
import { crowd } from "./support/party.js";
import { button, enter, link } from "./support/screens.js";

/** The event whose page is open, as the API gives it. */
const eventOf = async (page) => (await page.request.get(page.url().replace("/events/", "/api/events/"))).json();

test("a finished series' page keeps its champion when that bot is removed", async ({ person }) => {
  const [page, sockets] = [await person("Sam"), await person("")];
  const [host, guest] = await crowd(sockets, 2);
  const code = await host.ask({ type: "create", settings: { ...SMALL_MAZE, onMine: "penalty", series: { wins: 1 } } });
  await guest.ask({ type: "join", code });
  await host.ask({ type: "addBot", strength: "hard" });
  await enter(page, `w/${code}`, "Watch");
  await host.ask({ type: "start" });
  const bot = page.locator(".lane").filter({ hasNotText: "Racer" });
  await expect.poll(() => bot.locator("progress").evaluate((bar) => bar.value), { timeout: 30_000 }).toBeGreaterThan(0);
  await host.ask({ type: "endRound" });
  await link(page, "This series’ page").click();
  await expect(page.locator(".standings tbody tr")).toHaveCount(3);
  const { standings } = await eventOf(page);
  const [champion, renamed] = [standings[0], standings.find(({ name }) => name === guest.name)];
  expect(champion).toMatchObject({ name: expect.not.stringContaining("Racer"), rank: 1, wins: 1 });

  await host.ask({ type: "remove", player: champion.player });
  // A new name is saved with the whole table, so a page that shows it is from after the removal.
  await host.ask({ type: "renameMember", player: renamed.player, name: "Lin" });
  await expect(standing(page, "Lin")).toBeVisible();
  await expect(page.locator(".podium li").first()).toContainText(champion.name);
  expect((await eventOf(page)).standings).toEqual(
    standings.map((line) => (line === renamed ? { ...line, name: "Lin" } : line)),
  );
});

test("a Swiss that cannot be paired names those it waits for, until one checks in", async ({ person }) => {
  const [boss, extras] = [await person("Boss"), await person("")];
  const away = { Kim: await person("Kim"), Lin: await person("Lin"), Sam: await person("Sam") };
  const address = await makeEvent(boss, { format: "swiss", rounds: 2, breakMs: 0, waitMs: 2000 });
  await addExtras(extras, address, ["Ada"]);
  await Promise.all(Object.values(away).map((page) => enterEvent(page, address)));
  await expect(standing(boss, "Ada")).toBeVisible();
  await post(boss, `events/${address.split("/").pop()}/start`);

  const state = boss.locator(".puzzle-name[role=status]");
  await expect(state).toHaveText(/Waiting up to 10 minutes for .* to check in, or else it ends/);
  const named = (await state.textContent()).match(/(?<=\u2068).*?(?=\u2069)/g);
  expect(named.sort()).toEqual(["Kim", "Lin", "Sam"]);
  const { unpaired, round, standings, pairings } = await eventOf(boss);
  expect({ unpaired, round }).toEqual({ unpaired: true, round: 1 });

  const ada = standings.find(({ name }) => name === "Ada").player;
  const [stranger] = pairings.find(({ players }) => !players.includes(ada)).players;
  await button(away[standings.find(({ player }) => player === stranger).name], "Check in").click();
  await expect(state).not.toContainText("Waiting");
  const after = await eventOf(boss);
  expect([after.round, after.unpaired]).toEqual([2, undefined]);
});
