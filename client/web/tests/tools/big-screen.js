// Prints how many frames the big screen draws with 64 racers on Expert, against an idle one.

import { chromium, expect } from "@playwright/test";
import build from "../support/build.js";
import { launchOptions } from "../support/chromium.js";
import { crowd } from "../support/party.js";
import { startServer } from "../support/server.js";

/** Runs in the page. */
async function framesInFiveSeconds() {
  let frames = 0;
  for (const end = performance.now() + 5000; performance.now() < end; frames++)
    await new Promise(requestAnimationFrame);
  return frames;
}

const removeBuild = build();
const server = await startServer();
const browser = await chromium.launch(launchOptions);
try {
  const options = { baseURL: server.url, viewport: { width: 1920, height: 1080 }, reducedMotion: "reduce" };
  const [host] = await crowd(await browser.newPage(options), 1);
  const settings = { game: "mines", puzzle: { level: "expert", noGuess: true }, onMine: "penalty", countdownMs: 0 };
  const code = await host.ask({ type: "create", settings });
  for (let bots = 0; bots < 63; bots++) await host.ask({ type: "addBot", strength: "hard" });
  const screen = await browser.newPage(options);
  await screen.goto(`tv/${code}`);
  await expect(screen.locator(".welcome bdi")).toHaveCount(64);
  const idle = await screen.evaluate(framesInFiveSeconds);
  await host.ask({ type: "start" });
  await expect(screen.locator(".lane")).toHaveCount(64);
  const racing = await screen.evaluate(framesInFiveSeconds);
  console.log(`${racing / 5} frames a second, ${(racing / idle).toFixed(2)} of the idle screen's`);
} finally {
  await browser.close();
  await server.stop();
  removeBuild();
}
