import { expect, test } from "./support/fixtures.js";
import { crowd, TELEVISION } from "./support/party.js";
import { knownBoard } from "./support/puzzles.js";

/** Each racer's board as it is drawn, largest first. */
const boards = (page) =>
  page.locator(".wall .lane").evaluateAll((lanes) =>
    lanes
      .map((lane) => {
        const [box, frame] = [lane.querySelector("canvas"), lane].map((el) => el.getBoundingClientRect());
        const within = ({ left = 0, top = 0, right, bottom }) =>
          box.left >= left && box.top >= top && box.right <= right && box.bottom <= bottom;
        const inside = within(frame) && within({ right: innerWidth, bottom: innerHeight });
        return { name: lane.querySelector("bdi").textContent, width: box.width, inside };
      })
      .sort((a, b) => b.width - a.width),
  );

for (const [count, leading, leastWidth] of [
  [1, 0, 800],
  [8, 2, 150],
]) {
  test(`the big screen fits ${count} Expert boards, and the leaders' are largest`, async ({ person }) => {
    const board = knownBoard("--level expert", 4);
    const racers = await crowd(await person(""), count);
    const [host, ...guests] = racers;
    const code = await host.ask({
      type: "create",
      settings: { challenge: board.challenge, countdownMs: 0, watch: "live" },
    });
    await Promise.all(guests.map((guest) => guest.ask({ type: "join", code })));
    const screen = await person("", TELEVISION);
    await screen.goto(`tv/${code}`);
    await expect(screen.locator(".welcome bdi")).toHaveCount(count);
    await host.ask({ type: "start" });
    await expect(screen.locator(".wall canvas")).toHaveCount(count);

    // The last to come, who would otherwise be drawn last.
    const leaders = racers.slice(count - leading);
    for (const leader of leaders)
      await leader.ask({ type: "move", round: 1, n: 1, action: "reveal", cell: board.lone[0] });
    async function largest() {
      const all = await boards(screen);
      return all
        .filter(({ width }) => width > 1.5 * all.at(-1).width)
        .map(({ name }) => name)
        .sort();
    }
    await expect.poll(largest, { intervals: [200] }).toEqual(leaders.map(({ name }) => name));
    expect((await boards(screen)).filter(({ inside, width }) => !inside || width < leastWidth)).toEqual([]);
    await expect(screen.locator(".room-code", { hasText: code })).toBeInViewport({ ratio: 1 });
  });
}

test("the big screen fits 64 names, and in the race the leaders' boards beside a lane for each of the rest", async ({
  person,
}) => {
  const board = knownBoard("--level expert", 4);
  const [host, ...guests] = await crowd(await person(""), 64);
  const code = await host.ask({
    type: "create",
    settings: { challenge: board.challenge, countdownMs: 0, watch: "live" },
  });
  await Promise.all(guests.map((guest) => guest.ask({ type: "join", code })));
  const screen = await person("", TELEVISION);
  const inSight = (selector) =>
    screen
      .locator(selector)
      .evaluateAll((all) => all.filter((el) => el.getBoundingClientRect().bottom <= innerHeight).length);
  await screen.goto(`tv/${code}`);
  await expect.poll(() => inSight(".welcome bdi")).toBe(64);
  await host.ask({ type: "start" });
  const leaders = guests.slice(-2);
  for (const leader of leaders)
    await leader.ask({ type: "move", round: 1, n: 1, action: "reveal", cell: board.lone[0] });
  await expect
    .poll(async () => (await boards(screen)).map(({ name }) => name).sort())
    .toEqual(leaders.map(({ name }) => name));
  expect((await boards(screen)).filter(({ inside, width }) => !inside || width < 300)).toEqual([]);
  expect(await inSight(".track .lane")).toBe(62);
});

test("the big screen holds chat until the round ends, since the racers can see it", async ({ person }) => {
  const board = knownBoard("--level expert", 4);
  const [host, guest] = await crowd(await person(""), 2);
  const code = await host.ask({
    type: "create",
    settings: { challenge: board.challenge, countdownMs: 0, watch: "live" },
  });
  await guest.ask({ type: "join", code });
  const screen = await person("", TELEVISION);
  await screen.goto(`tv/${code}`);
  await expect(screen.locator(".welcome bdi")).toHaveCount(2);
  await host.ask({ type: "start" });
  await guest.ask({ type: "chat", text: "top left" });
  await guest.ask({ type: "resign" });
  await expect(screen.locator('.lane[data-status="resigned"]')).toHaveCount(1);
  await expect(screen.getByRole("log")).not.toContainText("top left");
  await host.ask({ type: "resign" });
  await expect(screen.getByRole("log")).toContainText("top left");
});
