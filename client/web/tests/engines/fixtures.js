import { test as base, expect } from "../support/fixtures.js";

export { expect };

export const test = base.extend({
  /**
   * Opens a new player's tab with one of the drivers. An uncaught error or a CSP violation in it
   * fails the test. A browser that is not installed skips the test, except in CI.
   */
  openTab: async ({ browser }, use) => {
    const [tabs, errors] = [[], []];
    await use(async (driver) => {
      if (driver.missing) {
        const reason = `${driver.name} cannot be run: ${driver.missing}. See tests/get-browsers.sh`;
        if (process.env.CI === "true") throw new Error(reason);
        console.warn(reason); // The list reporter does not print why a test was skipped.
        base.skip(true, reason);
      }
      const tab = await driver.open({ browser, onError: (text) => errors.push(`${driver.name}: ${text}`) });
      tabs.push(tab);
      return tab;
    });
    await Promise.all(tabs.map((tab) => tab.close()));
    expect(errors, "page errors and CSP violations").toEqual([]);
  },
});
