import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tests/support/chromium.js";

export default defineConfig({
  testDir: "tests",
  globalSetup: "./tests/support/build.js",
  reporter: "dot",
  // Three browser engines on a shared machine can miss a deadline. A test that needed its second try is listed as flaky.
  retries: process.env.CI ? 1 : 0,
  forbidOnly: Boolean(process.env.CI),
  fullyParallel: true,
  // More than there are cores, since a test spends much of its time waiting for frames and countdowns.
  workers: 4,
  // These only end a test that has failed, so they leave room for a busy machine.
  timeout: 120_000,
  expect: { timeout: 20_000 },
  projects: [
    { name: "engines", testDir: "tests/engines" },
    { name: "chromium", testIgnore: "**/tests/engines/**" },
  ],
  use: { actionTimeout: 20_000, launchOptions },
});
