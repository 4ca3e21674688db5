// Pages and servers of different versions.

import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { goBuild } from "./support/build.js";
import { test as base, expect } from "./support/fixtures.js";
import { mouse, openAll } from "./support/hands.js";
import { knownBoard } from "./support/puzzles.js";
import {
  button,
  cell,
  connection,
  expectFaces,
  heading,
  link,
  openOwnPage,
  playChallenge,
  rows,
} from "./support/screens.js";
import { startServer } from "./support/server.js";
import { answered } from "./support/wiretap.js";

/** How the next release differs, by asset. */
const CHANGES = {
  "lang/en.json": (text) => text.replace('"Solved!"', '"Solved anew!"'),
  "main.js": (text) => `${text}\ndocument.documentElement.dataset.release = "next";\n`,
};

function buildNextRelease(folder) {
  const replaced = {};
  for (const [name, change] of Object.entries(CHANGES)) {
    const source = fileURLToPath(new URL(`../assets/${name}`, import.meta.url));
    replaced[source] = join(folder, basename(name));
    writeFileSync(replaced[source], change(readFileSync(source, "utf8")));
  }
  const [overlay, binary] = [join(folder, "overlay.json"), join(folder, "flagrace")];
  writeFileSync(overlay, JSON.stringify({ Replace: replaced }));
  goBuild(binary, "-overlay", overlay);
  return binary;
}

const test = base.extend({
  nextBinary: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const folder = mkdtempSync(join(tmpdir(), "flagrace-next-"));
      await use(buildNextRelease(folder));
      rmSync(folder, { recursive: true, force: true });
    },
    { scope: "worker", timeout: 180_000 },
  ],
  nextServer: async ({ nextBinary }, use) => {
    const server = await startServer(nextBinary);
    await use(server);
    await server.stop();
  },
  /** Replaces `ownServer` with the next release under an open page, and waits for the page to notice the outage. */
  upgrade: ({ ownServer, nextBinary }, use) =>
    use((page) => ownServer.restart("SIGTERM", () => expect(connection(page)).toHaveText("Reconnecting"), nextBinary)),
});

const expectNextRelease = (page) => expect(page.locator("html")).toHaveAttribute("data-release", "next");

/** Gives a function that counts the page's loads from now on. */
function countLoads(page) {
  let loads = 0;
  page.on("domcontentloaded", () => loads++);
  return () => loads;
}

function deferred() {
  let resolve;
  const promise = new Promise((given) => {
    resolve = given;
  });
  return { promise, resolve };
}

test.describe("across an upgrade", { tag: "@slow" }, () => {
  // In one worker, so that the next release is built once.
  test.describe.configure({ mode: "default" });

  test("a reload that is slow to get ready waits for the end of a round that has begun meanwhile", async ({
    person,
    ownServer,
    upgrade,
  }) => {
    const [page, board] = [await person("Ada", { baseURL: ownServer.url }), knownBoard()];
    await playChallenge(page, board);
    await upgrade(page);
    await expect(connection(page)).toHaveAttribute("data-state", "online");
    const [loads, asked, { promise: begun, resolve: begin }] = [
      countLoads(page),
      page.waitForRequest("**/chunk-*.js"),
      deferred(),
    ];
    await page.route("**/chunk-*.js", (route) => begun.then(() => route.continue()));
    await mouse.open(page, board.mines[0]);
    await asked;
    await page.keyboard.press("F2");
    await expectFaces(page, "#".repeat(81));
    const refused = page.evaluate(
      () => new Promise((resolve) => addEventListener("aboutToReload", (event) => resolve(event.defaultPrevented))),
    );
    begin();
    expect([await refused, loads()]).toEqual([true, 0]);
    await button(page, "Leave").click();
    await expectNextRelease(page);
  });

  test("a tab keeps its round, reloads once after it, and opens its next screen", async ({
    person,
    ownServer,
    upgrade,
  }) => {
    const [page, board] = [await person("Ada", { baseURL: ownServer.url }), knownBoard()];
    await playChallenge(page, board);
    await mouse.open(page, board.clicks[0]);
    await answered(page);
    const loads = countLoads(page);
    await upgrade(page);
    await expect(connection(page)).toHaveAttribute("data-state", "online");
    await openAll(mouse, page, board.clicks.slice(1, -1));
    await expectFaces(page, board.faces(board.clicks.slice(0, -1)));
    expect(loads()).toBe(0);

    await mouse.open(page, board.clicks.at(-1));
    await expect(heading(page, "Solved anew!")).toBeVisible();
    await expectNextRelease(page);
    await link(page, "Replay").click();
    await expect(page.getByRole("slider", { name: "Position" })).toBeVisible();
    await openOwnPage(page);
    await expect(rows(page)).toHaveCount(1);
    expect(loads()).toBe(1);
  });

  test("a tab does not reload over half-typed text, until it needs a file that has gone", async ({
    person,
    ownServer,
    upgrade,
  }) => {
    const page = await person("Ada", { baseURL: ownServer.url });
    await page.goto("");
    await expect(connection(page)).toHaveAttribute("data-state", "online");
    await page.getByLabel("Room code or link").fill("ABC");
    await upgrade(page);
    await expect(connection(page)).toHaveAttribute("data-state", "online");
    await page.waitForTimeout(600); // several of the page's chances to reload
    await expect(page.getByLabel("Room code or link")).toHaveValue("ABC");
    await button(page, "Play").click();
    await expectNextRelease(page);
  });

  test("a tab left on a daily page reloads itself, and gets into the game", async ({ person, ownServer, upgrade }) => {
    const page = await person("Ada", { baseURL: ownServer.url });
    await page.goto("daily/mines");
    await button(page, "Play now").waitFor();
    await upgrade(page);
    await expectNextRelease(page);
    await button(page, "Play now").click();
    await expect(cell(page, 0)).toBeVisible();
  });

  for (const first of ["the sockets' node", "the other node"]) {
    test(`nodes of two versions in strict turn serve a page and its next screen, from ${first} on`, async ({
      person,
      server,
      nextServer,
      gateway,
    }) => {
      const [page, urls] = [await person("Ada"), [server.url, nextServer.url]];
      gateway.dealAmong(first === "the other node" ? urls.toReversed() : urls);
      const loads = countLoads(page);
      // The page may reload itself at any of these steps.
      await page.goto(gateway.url, { waitUntil: "commit" });
      await expect(connection(page)).toHaveAttribute("data-state", "online", { timeout: 20_000 });
      await link(page, "Leaderboards").click();
      await expect(heading(page, "Leaderboards")).toBeVisible({ timeout: 20_000 });
      expect(loads()).toBeLessThanOrEqual(5);
    });
  }
});

test("a script that this version lacks is not found", async ({ request, server }) => {
  expect((await request.get(`${server.url}assets/000000000000/replay-AAAAAAAA.js`)).status()).toBe(404);
});
