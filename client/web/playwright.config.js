import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tests/support/chromium.js";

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
  use: { actionTimeout: 10_000, launchOptions },
});
