// Prints what a cheap phone with an empty cache waits for. Usage: node tests/tools/loading.js [BINARY]

import { once } from "node:events";
import { connect, createServer } from "node:net";
import { chromium } from "@playwright/test";
import build from "../support/build.js";
import { launchOptions } from "../support/chromium.js";
import { crowd } from "../support/party.js";
import { knownBoard } from "../support/puzzles.js";
import { startServer } from "../support/server.js";

const [ROUND_TRIP_MS, BYTES_PER_MS, CPU_SLOWDOWN, RUNS] = [150, 200, 4, 3];
/** How long the browser must have sent nothing before it counts as waiting. */
const QUIET_MS = 1200;
const PHONE = { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true, locale: "en-US" };

/** A slow line. All connections share its speed, and each takes a round trip to open. TCP's slow start is left out. */
function slowLine() {
  let freeAt = 0;
  return {
    up(pass, openedAt) {
      setTimeout(pass, Math.max(openedAt + ROUND_TRIP_MS - performance.now(), 0) + ROUND_TRIP_MS / 2);
    },
    down(pass, bytes) {
      freeAt = Math.max(freeAt, performance.now()) + bytes / BYTES_PER_MS;
      setTimeout(pass, freeAt - performance.now() + ROUND_TRIP_MS / 2);
    },
  };
}

/** A line that holds all answers until the browser is waiting, and then gives them together. Each time is one trip. */
function lockstepLine() {
  const held = [];
  let timer;
  function release() {
    if (held.length > 0) line.trips++;
    for (const pass of held.splice(0)) pass();
  }
  function putOff() {
    clearTimeout(timer);
    timer = setTimeout(release, QUIET_MS);
  }
  const line = {
    trips: 0,
    up(pass) {
      pass();
      putOff();
    },
    down(pass) {
      held.push(pass);
      putOff();
    },
  };
  return line;
}

/** Relays TCP to the server over a line, and counts. */
async function relay(target, line) {
  const { hostname: host, port } = new URL(target);
  const counts = { requests: 0, bytes: 0 };
  const listener = createServer({ noDelay: true }, (browser) => {
    const [server, openedAt] = [connect({ host, port, noDelay: true }), performance.now()];
    browser.on("data", (data) => {
      if (/^[A-Z]+ \S+ HTTP/.test(data)) counts.requests++;
      line.up(() => server.write(data), openedAt);
    });
    server.on("data", (data) => {
      counts.bytes += data.length;
      line.down(() => browser.write(data), data.length);
    });
    browser.on("close", () => server.destroy());
    for (const end of [browser, server]) end.on("error", () => {}); // a visit ends with answers on their way
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${listener.address().port}/`, counts, close: () => listener.close() };
}

/** Runs in the page. It presses each button or option as soon as it is there, and notes when the goal is. */
function hurry({ press = [], goal }) {
  window.reached = new Promise((resolve) => {
    new MutationObserver(() => {
      const controls = press.length > 0 ? [...document.querySelectorAll("button, label")] : [];
      const target = controls.find((el) => el.textContent === press[0]);
      if (target) {
        press.shift();
        target.click();
      }
      if (document.querySelector(goal)) resolve(performance.now());
    }).observe(document, { childList: true, characterData: true, subtree: true });
  });
}

async function visit({ path, ...steps }, line, slowdown) {
  const [through, context] = [await relay(server.url, line), await browser.newContext(PHONE)];
  const page = await context.newPage();
  await (await context.newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: slowdown });
  await page.addInitScript(hurry, steps);
  await page.goto(through.url + path, { waitUntil: "commit" });
  const ms = await page.evaluate(() => window.reached);
  const figures = { ms, trips: line.trips, ...through.counts };
  await context.close();
  through.close();
  return figures;
}

process.env.TESTED_BINARY = process.argv[2];
const removeBuild = process.argv[2] ? undefined : build();
const server = await startServer();
const browser = await chromium.launch(launchOptions);
try {
  const [host] = await crowd(await browser.newPage({ baseURL: server.url }), 1);
  const code = await host.ask({ type: "create", settings: { game: "mines" } });
  const visits = {
    "Invitation, to a seat": { path: `r/${code}`, press: ["Join the race"], goal: ".room" },
    "Home page": { path: "", goal: "main button" },
    "Challenge link, to its button": { path: `c/${knownBoard().challenge}`, goal: ".puzzle-name" },
    "Home, to a first maze": { path: "", press: ["Flag maze", "Play"], goal: ".tile img" },
  };
  for (const [name, steps] of Object.entries(visits)) {
    const { trips } = await visit(steps, lockstepLine(), 1);
    const runs = [];
    while (runs.length < RUNS) runs.push(await visit(steps, slowLine(), CPU_SLOWDOWN));
    const [{ ms, requests, bytes }] = runs.sort((a, b) => a.ms - b.ms);
    console.log(`${name}: ${trips} trips, ${requests} requests, ${(bytes / 1000).toFixed(1)} kB, ${ms.toFixed()} ms`);
  }
  const flags = await fetch(`${server.url}flags/regions/world`, { headers: { "Accept-Encoding": "gzip" } });
  console.log(`The world's flags: ${flags.headers.get("Content-Length") / 1000} kB`);
} finally {
  await browser.close();
  await server.stop();
  removeBuild?.();
}
