// Prints how long a replay of 64 Expert racers takes to show, from opening its link on a first visit with a slow phone.

import { chromium } from "@playwright/test";
import build from "../support/build.js";
import { launchOptions } from "../support/chromium.js";
import { storeCrowdedRace } from "../support/crowded-race.js";
import { startServer } from "../support/server.js";

const [RACERS, VISITS, SLOWER] = [64, 5, 4];
const VIEWPORT = { width: 1280, height: 720 };
const LINE = { offline: false, latency: 150, downloadThroughput: 1.6e6 / 8, uploadThroughput: 750e3 / 8 };

/** Runs in the page: notes when each stage has been painted. */
function watchStages(racers) {
  const stages = {
    first: () => document.querySelectorAll(".lane .peek > *").length === racers,
    moves: () => document.querySelector(".replay .chart"),
  };
  const painted = async (holds) => {
    while (!holds()) await new Promise(requestAnimationFrame);
    await new Promise((resolve) => setTimeout(resolve));
    return performance.now();
  };
  window.stages = Object.fromEntries(Object.entries(stages).map(([name, holds]) => [name, painted(holds)]));
}

/** Returns the main thread's processor time up to each stage, unthrottled. Other work on the machine hardly changes it. */
async function work(browser, link) {
  const page = await browser.newPage({ viewport: VIEWPORT });
  const tools = await page.context().newCDPSession(page);
  await tools.send("Performance.enable", { timeDomain: "threadTicks" });
  async function until(stage) {
    await page.evaluate((stage) => window.stages[stage], stage);
    const { metrics } = await tools.send("Performance.getMetrics");
    return 1000 * metrics.find(({ name }) => name === "TaskDuration").value;
  }
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route("**/replay", (route) => held.then(() => route.continue())); // so that the stages do not overlap
  await page.addInitScript(watchStages, RACERS);
  await page.goto(link, { waitUntil: "commit" });
  const first = await until("first");
  release();
  const moves = await until("moves");
  await page.close();
  return { "work for the first frame, ms": first, "work for all moves, ms": moves - first };
}

async function visit(browser, link) {
  const page = await browser.newPage({ viewport: VIEWPORT });
  const tools = await page.context().newCDPSession(page);
  await tools.send("Network.enable");
  await tools.send("Network.emulateNetworkConditions", LINE);
  await tools.send("Emulation.setCPUThrottlingRate", { rate: SLOWER });
  await page.addInitScript(watchStages, RACERS);
  await page.goto(link, { waitUntil: "commit" });
  const seen = await page.evaluate(async () => {
    const [first, moves] = [await window.stages.first, await window.stages.moves];
    const fetched = [...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")];
    const before = fetched.filter(({ responseEnd }) => responseEnd < first);
    const kB = (entries) => entries.reduce((sum, { transferSize }) => sum + transferSize, 0) / 1000;
    return {
      "first frame, ms": first,
      "last byte before it, ms": Math.max(...before.map(({ responseEnd }) => responseEnd)),
      "kB before it": kB(before),
      "all moves, ms": moves,
      "kB in all": kB(fetched),
    };
  });
  await page.close();
  return seen;
}

const removeBuild = build();
const server = await startServer(undefined, false, { FLAGRACE_RATE_LIMITS: "false" });
const browser = await chromium.launch(launchOptions);
try {
  const result = await storeCrowdedRace(await browser.newPage({ baseURL: server.url }), RACERS, "expert");
  const visits = [];
  const link = `${server.url}results/${result}`;
  while (visits.length < VISITS) visits.push({ ...(await visit(browser, link)), ...(await work(browser, link)) });
  for (const name of Object.keys(visits[0])) {
    const all = visits.map((seen) => Math.round(seen[name])).sort((a, b) => a - b);
    console.log(`${name}: ${all[VISITS >> 1]} (${all[0]} to ${all.at(-1)})`);
  }
} finally {
  await browser.close();
  await server.stop();
  removeBuild();
}
