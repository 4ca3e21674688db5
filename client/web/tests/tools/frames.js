// Measures the page's main thread, with a real server and racers on sockets. Times are the thread's own processor
// time, which other work on the machine hardly moves.
//
//   node tests/tools/frames.js [PATTERN]     runs the scenes whose names match
//
// TESTED_BINARY names a binary to measure in place of a fresh build, and SCREENSHOTS a folder for a picture of each scene.

import { chromium } from "@playwright/test";
import build from "../support/build.js";
import { launchOptions } from "../support/chromium.js";
import { DESKTOP, PHONE } from "../support/fixtures.js";
import { openSockets } from "../support/party.js";
import { knownBoard } from "../support/puzzles.js";
import { button, cell, enter, playChallenge, playSolo } from "../support/screens.js";
import { startServer } from "../support/server.js";

const [MOVE_MS, STEADY_MS, TRIES] = [200, 4000, 7];
const BIG_SCREEN = { viewport: { width: 1920, height: 1080 } };

const removeBuild = process.env.TESTED_BINARY ? undefined : build();
const server = await startServer();
const browser = await chromium.launch(launchOptions);

async function newPage(device) {
  const page = await browser.newPage({ ...device, baseURL: server.url });
  page.on("pageerror", (error) => console.error(error));
  await page.addInitScript(() => localStorage.setItem("flagrace.sound", "false"));
  return page;
}

/** Returns the events of the page's main thread during an action, in order. */
async function trace(page, action) {
  await browser.startTracing(page, { categories: ["devtools.timeline", "disabled-by-default-devtools.timeline"] });
  await page.evaluate(() => console.timeStamp("measured"));
  await action();
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const { pid, tid } = traceEvents.find(({ args }) => args?.data?.message === "measured");
  return traceEvents
    .filter((event) => event.pid === pid && event.tid === tid)
    .sort((a, b) => a.ts - b.ts || b.dur - a.dur);
}

const named = (events, name) => events.filter((event) => event.name === name);
const msOf = (events, name) => named(events, name).reduce((sum, { tdur = 0 }) => sum + tdur / 1000, 0);
const during = (events, from, to = from) => events.filter(({ ts }) => ts >= from.ts && ts <= to.ts + to.dur);
const taskOf = (events, event) => named(events, "RunTask").findLast(({ ts }) => ts <= event.ts);

/** The time of some tasks, and the steps that take most of it, each without the steps inside it. */
function summary(events, scale = 1) {
  const [own, open] = [{}, []];
  for (const event of events.filter(({ tdur }) => tdur)) {
    while (open.length > 0 && open.at(-1).ts + open.at(-1).dur <= event.ts) open.pop();
    own[event.name] = (own[event.name] ?? 0) + event.tdur;
    if (open.length > 0) own[open.at(-1).name] -= event.tdur;
    open.push(event);
  }
  const steps = Object.entries(own).sort((a, b) => b[1] - a[1]);
  const most = steps.slice(0, 9).map(([name, time]) => `${name} ${((time * scale) / 1000).toFixed(1)}`);
  return `${(msOf(events, "RunTask") * scale).toFixed(1)} ms, ${named(events, "Layout").length} layouts (${most.join(", ")})`;
}

/** Runs in a page of bare sockets. Each racer opens the cells in turn, some a few cells ahead, so that the common board grows. */
function keepMoving(racers, { cells, everyMs }) {
  racers.forEach((ask, i) => {
    let n = 0;
    const move = () => ask({ type: "move", round: 1, n: ++n, action: "reveal", cell: cells[(i % 4) + n] });
    setTimeout(() => setInterval(move, everyMs), (i * everyMs) / racers.length);
  });
}

/** A race on Expert, seen at `path`. A page at "r" races too, at the others' pace. */
async function race(report, { racers, path, watch, device = DESKTOP }) {
  const [board, page, wings] = [knownBoard("--level expert"), await newPage(device), await newPage()];
  await wings.goto("healthz");
  const names = Array.from({ length: path === "r" ? racers - 1 : racers }, (_, i) => `Racer ${i + 1}`);
  const sockets = await wings.evaluateHandle(openSockets, names);
  const host = (request) => sockets.evaluate(([ask], request) => ask(request), request);
  const { code } = await host({ type: "create", settings: { challenge: board.challenge, watch, countdownMs: 1000 } });
  await sockets.evaluate((all, code) => Promise.all(all.slice(1).map((ask) => ask({ type: "join", code }))), code);
  if (path === "tv") await page.goto(`tv/${code}`);
  else await enter(page, `${path}/${code}`, path === "w" ? "Watch" : undefined);
  await page.getByText(names.at(-1)).first().waitFor();

  const start = await trace(page, async () => {
    await host({ type: "start" });
    await page.waitForFunction(() => document.querySelector(".lane"), null, { polling: 500 });
    await page.waitForTimeout(1000);
  });
  const longest = named(start, "RunTask").reduce((a, b) => ((b.tdur ?? 0) > (a.tdur ?? 0) ? b : a));
  report(`the longest task at "go": ${summary(during(start, longest))}`);

  const spots = path === "r" ? await middles(page, board.lone.slice(0, STEADY_MS / MOVE_MS)) : [];
  await sockets.evaluate(keepMoving, { cells: board.clicks, everyMs: MOVE_MS });
  await page.waitForTimeout(1000);
  const steady = await trace(page, () =>
    Promise.all([
      page.waitForTimeout(STEADY_MS),
      ...spots.map(({ x, y }, i) => page.waitForTimeout(i * MOVE_MS).then(() => page.mouse.click(x, y))),
    ]),
  );
  const tasks = named(steady, "RunTask");
  const tookMs = (tasks.at(-1).ts - tasks[0].ts) / 1000;
  const frames = ((named(steady, "Commit").length * 1000) / tookMs).toFixed(0);
  report(`in each 100 ms: ${summary(steady, 100 / tookMs)}, ${frames} frames a second`);
  return page;
}

/** Where these cells are on the screen. */
const middles = (page, cells) =>
  page.evaluate(
    (cells) =>
      cells.map((n) => {
        const { x, y, width } = document.getElementById(`cell-${n}`).getBoundingClientRect();
        return { x: x + width / 2, y: y + width / 2 };
      }),
    cells,
  );

/** Reports the median work from a touch to the frame that shows a cell's new face, at full speed and at a quarter of it. */
async function timeTaps(report, page, spots, prepare) {
  await page.evaluate(() =>
    new MutationObserver(() => console.timeStamp("drawn")).observe(document.body, {
      subtree: true,
      attributeFilter: ["data-face"],
    }),
  );
  const session = await page.context().newCDPSession(page);
  for (const rate of [1, 4]) {
    await session.send("Emulation.setCPUThrottlingRate", { rate });
    const events = await trace(page, async () => {
      for (const { x, y } of spots.splice(0, TRIES)) {
        await prepare?.();
        await page.evaluate(() => console.timeStamp("tap"));
        await page.touchscreen.tap(x, y);
        await page.waitForTimeout(400);
      }
    });
    const marks = (text) => events.filter(({ args }) => args?.data?.message === text);
    const downs = named(events, "EventDispatch").filter(({ args }) => args.data.type === "pointerdown");
    const taps = marks("tap").flatMap((mark) => {
      const down = downs.find(({ ts }) => ts > mark.ts);
      const drawn = marks("drawn").find(({ ts }) => ts > down.ts);
      const frame = named(events, "Commit").find(({ ts }) => ts > drawn?.ts);
      return frame ? [during(events, taskOf(events, down), taskOf(events, frame))] : [];
    });
    taps.sort((a, b) => msOf(a, "RunTask") - msOf(b, "RunTask"));
    report(`to its frame, throttled ${rate}x: ${summary(taps[taps.length >> 1])}`);
  }
  return page;
}

async function tapLargest(report) {
  const [board, page] = [knownBoard("--width 100 --height 100 --mines 2000"), await newPage(PHONE)];
  await playChallenge(page, board);
  await cell(page, board.start).scrollIntoViewIfNeeded();
  const frame = await page.locator(".scroller").boundingBox();
  const inSight = ({ x, y }) =>
    x > frame.x + 9 && x < frame.x + frame.width - 9 && y > frame.y + 9 && y < frame.y + frame.height - 9;
  return timeTaps(report, page, (await middles(page, board.lone)).filter(inSight));
}

async function newGame(report) {
  const page = await newPage(PHONE);
  await playSolo(page, "Minesweeper", "Expert");
  const { x, y } = await button(page, "New game").boundingBox();
  const [spot] = await middles(page, [8 * 30 + 15]);
  // Each game is begun, so that the next has cells to close.
  const begin = () => page.mouse.click(spot.x, spot.y).then(() => page.waitForTimeout(200));
  return timeTaps(report, page, Array(2 * TRIES).fill({ x: x + 20, y: y + 20 }), begin);
}

const scenes = {
  "racing 8": (report) => race(report, { racers: 8, path: "r" }),
  "watching 64, live": (report) => race(report, { racers: 64, path: "w", watch: "live" }),
  "watching 64, fair": (report) => race(report, { racers: 64, path: "w", watch: "fair" }),
  "big screen of 64, live": (report) => race(report, { racers: 64, path: "tv", watch: "live", device: BIG_SCREEN }),
  "big screen of 64, fair": (report) => race(report, { racers: 64, path: "tv", watch: "fair", device: BIG_SCREEN }),
  "a tap on 100x100": tapLargest,
  "a new game on Expert": newGame,
};

try {
  for (const [name, scene] of Object.entries(scenes)) {
    if (!name.match(process.argv[2] ?? "")) continue;
    const page = await scene((line) => console.log(`${name}: ${line}`));
    if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png` });
    for (const context of browser.contexts()) await context.close();
  }
} finally {
  await browser.close();
  await server.stop();
  removeBuild?.();
}
