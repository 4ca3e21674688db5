import { findPathByFlags } from "./support/atlas.js";
import { expect, PHONE, test } from "./support/fixtures.js";
import { mouse, touch, walk } from "./support/hands.js";
import { knownMaze } from "./support/puzzles.js";
import { button, cell, enter, faces, gameCard, heading, hostRoom, playSolo } from "./support/screens.js";
import { answered } from "./support/wiretap.js";
import { arabic, english } from "./support/words.js";

test("the manifest and its icons load, and lead back to the site", async ({ person, server }) => {
  const page = await person("Ada");
  await page.goto("daily/maze");
  const { url, errors, data } = await (await page.context().newCDPSession(page)).send("Page.getAppManifest");
  expect(errors).toEqual([]);
  const { name, display, start_url, scope, icons } = JSON.parse(data);
  expect([name, display]).toEqual(["Flagrace", "standalone"]);
  expect([start_url, scope].map((path) => new URL(path, url).href)).toEqual([server.url, server.url]);
  expect(icons.map(({ sizes }) => sizes)).toEqual(["192x192", "512x512"]);
  for (const { src, sizes } of icons) {
    const size = await page.evaluate(async (src) => {
      const image = Object.assign(new Image(), { src });
      await image.decode();
      return `${image.naturalWidth}x${image.naturalHeight}`;
    }, new URL(src, url).href);
    expect(size).toBe(sizes);
  }
});

for (const [locale, words] of [
  ["en", english],
  ["ar", arabic],
]) {
  test(`a first visit to Minesweeper in "${locale}" moves under 70 kB, with headers`, async ({ person, gateway }) => {
    const page = await person("", { ...PHONE, locale });
    await page.goto(gateway.url);
    await button(gameCard(page, words["mines.name"]), words["home.solo"]).tap();
    await cell(page, 40).waitFor();
    await touch.open(page, 40);
    await expect.poll(() => faces(page)).toMatch(/\d/);
    await page.waitForLoadState("networkidle");
    console.log(`A first visit in "${locale}": ${gateway.bytesSent()} bytes`);
    expect(gateway.bytesSent()).toBeGreaterThan(20_000);
    expect(gateway.bytesSent()).toBeLessThan(70_000);
  });
}

test("a maze race waits for a slow line's flags, and asks for none after “go”", async ({ person }) => {
  const [ada, lin] = [await person("Ada", { countdownMs: 100 }), await person("Lin", PHONE)];
  const asked = [];
  for (const page of [ada, lin]) {
    page.on("request", (request) =>
      asked.push(
        ...(request
          .url()
          .match(/^http.*\/flags\/(.*)/)
          ?.slice(1) ?? []),
      ),
    );
  }
  let deliver;
  const slow = new Promise((resolve) => {
    deliver = resolve;
  });
  await lin.route("**/flags/regions/*", (route) => slow.then(() => route.continue()));
  await enter(lin, await hostRoom(ada, knownMaze()));
  await answered(lin);
  await button(ada, "Start the race").click();
  await expect(heading(ada, "Get ready")).toBeVisible();
  await ada.waitForTimeout(500); // well past the countdown
  await expect(cell(ada, 0)).toHaveCount(0);
  expect(asked).toEqual(["regions/world?v=2", "regions/world?v=2"]);
  deliver();

  for (const page of [ada, lin]) {
    await page.locator(".arena.racing").waitFor();
    await page.locator("[data-cell] img").evaluateAll((images) => Promise.all(images.map((image) => image.decode())));
  }
  await walk(mouse, ada, (await findPathByFlags(ada)).slice(1));
  await expect(ada.getByText("The others are still racing.")).toBeVisible();
  expect(asked).toEqual(["regions/world?v=2", "regions/world?v=2"]);
});

test("a solo game of Minesweeper fetches no code, style or text of the maze, the lobby or the records", async ({
  person,
}) => {
  const [page, fetched] = [await person("Ada"), []];
  page.on("response", (reply) => /\/(assets|flags)\//.test(reply.url()) && fetched.push(reply));
  await playSolo(page, "Minesweeper");
  await mouse.open(page, 40);
  await expect.poll(() => faces(page)).toMatch(/\d/);
  await page.waitForLoadState("networkidle");
  const all = (await Promise.all(fetched.map(async (reply) => `${reply.url()} ${await reply.text()}`))).join("\n");
  // A text's key is both in its catalogue and in the code that shows it.
  const signs = [
    "mines.flagMode",
    "maze.question",
    ".tile",
    "/flags/",
    "lobby.invite",
    "chat.send",
    ".said",
    "screen.join",
    "records.rule",
    "replay.speed",
    "data.erase",
    ".plot",
  ];
  expect(signs.filter((sign) => all.includes(sign))).toEqual(["mines.flagMode"]);
});
