import { findPathByFlags } from "./support/atlas.js";
import { expect, PHONE, test } from "./support/fixtures.js";
import { goBetween } from "./support/go-between.js";
import { mouse, touch, walk } from "./support/hands.js";
import { knownMaze } from "./support/puzzles.js";
import { button, cell, enter, faces, heading, hostRoom, playSolo } from "./support/screens.js";
import { answered } from "./support/wiretap.js";
import { arabic, english, wordsOf } from "./support/words.js";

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
    await button(page, words["home.solo"]).tap();
    await cell(page, 40).waitFor();
    await touch.open(page, 40);
    await expect.poll(() => faces(page)).toMatch(/\d/);
    await page.waitForLoadState("networkidle");
    console.log(`A first visit in "${locale}": ${gateway.bytesSent()} bytes`);
    expect(gateway.bytesSent()).toBeGreaterThan(20_000);
    expect(gateway.bytesSent()).toBeLessThan(70_000);
  });
}

/** Lets the page itself through, and holds back the code, text and API that it asks for. */
async function holdAnswers(page) {
  const held = [];
  await page.route(/\.js$|\.css$|\/text-|\/api\//, (route) => void held.push(route));
  return { held, release: () => Promise.all(held.splice(0).map((route) => route.continue())) };
}

test.describe(() => {
  test.use({ prefix: "/games/flagrace/" });

  // The trips are the page; its files, with the cookie and the socket; and hello, with join.
  test("an invitation seats a new browser in 3 trips and 13 requests, in a language that it has chosen", async ({
    person,
    gateway,
  }) => {
    const code = (await hostRoom(await person("Ada"), knownMaze())).split("/").at(-1);
    const page = await person("", PHONE);
    await page.addInitScript(() => localStorage.setItem("flagrace.language", '"fr"'));
    const [{ held, release }, between] = [await holdAnswers(page), await goBetween(page)];
    await page.goto(`${gateway.url}r/${code}`, { waitUntil: "commit" });
    await expect.poll(() => [held.length, between.sockets]).toEqual([11, 1]);

    const unsent = [];
    between.keepBack = (_, pass) => unsent.push(pass);
    await release();
    await button(page, wordsOf("fr")["invitation.join"]).tap();
    await expect.poll(() => between.requests.map(({ type }) => type)).toEqual(["hello", "join"]);
    expect(held.map((route) => route.request().url())).toEqual([]);

    for (const pass of unsent) pass();
    await expect(page.locator(".room")).toContainText("Ada");
    expect([between.sockets, gateway.strays]).toEqual([1, []]);
  });
});

test("a newcomer who presses Join before hello is refused is told of the ban", async ({ person }) => {
  const page = await person("Lin");
  const between = await goBetween(page);
  between.keepBack = () => true;
  await page.goto("r/BCDFGH");
  await button(page, "Join the race").click();
  await expect.poll(() => between.sent("join")).toHaveLength(1);
  between.refuse(between.sent("hello")[0], "banned");
  await expect(page.locator(".problem")).toContainText(english["error.banned"]);
});

test("a socket that closes while the scripts are on their way is replaced at once", async ({ person }) => {
  const page = await person("Ada");
  const [{ release }, between] = [await holdAnswers(page), await goBetween(page)];
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000); // no timer comes to the rescue
  await page.goto("", { waitUntil: "commit" });
  await expect.poll(() => between.sockets).toBe(1);
  await between.close(1008);
  await expect.poll(() => page.evaluate(() => headStart.socket.readyState)).toBe(3);
  await release();
  await expect.poll(() => between.sent("hello")).toHaveLength(1);
});

test("the world's flags are 100 kB at most", async ({ request, server }) => {
  const answer = await request.get(`${server.url}flags/regions/world`, { headers: { "Accept-Encoding": "gzip" } });
  expect(Number(answer.headers()["content-length"])).toBeLessThanOrEqual(100_000);
});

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
  const own = all.replaceAll(".tiled", ""); // the class of a row of buttons
  expect(signs.filter((sign) => own.includes(sign))).toEqual(["mines.flagMode"]);
});
