import { defineConfig } from "@playwright/test";
import { findProgram } from "./tests/engines/drivers/programs.js";

// Left undefined, Playwright uses its own download.
const executablePath = findProgram("chromium", "chromium-browser");

const disabledFeatures = [
  // A full Chromium renders these for every window, which doubles the cost of opening one.
  "WebUIOmniboxPopup,WebUIOmniboxAimPopup",
  // This list replaces Playwright's own, so it repeats what keeps the browser steady and off the network.
  "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,PaintHolding,HttpsUpgrades",
  "AimEnabled,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,Translate",
];

export default defineConfig({
  testDir: "tests",
  globalSetup: "./tests/support/build.js",
  reporter: "list",
  // Three browser engines on a shared machine can miss a deadline. A test that needed its second try is listed as flaky.
  retries: process.env.CI ? 1 : 0,
  forbidOnly: Boolean(process.env.CI),
  fullyParallel: true,
  workers: 2,
  timeout: 60_000,
  expect: { timeout: 10_000 },
  projects: [
    // First, so that its long outage is waited out while the other worker goes on.
    { name: "engines", testDir: "tests/engines" },
    { name: "chromium", testIgnore: "**/tests/engines/**" },
  ],
  use: {
    actionTimeout: 10_000,
    launchOptions: {
      executablePath,
      args: ["--disable-background-networking", "--disable-gpu", `--disable-features=${disabledFeatures.join(",")}`],
    },
  },
});
