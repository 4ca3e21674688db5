import { test as base, expect } from "@playwright/test";
import { startProxy } from "./proxy.js";
import { startServer } from "./server.js";
import { wiretapScript } from "./wiretap.js";

export { expect };

export const DESKTOP = { viewport: { width: 1280, height: 760 } };
export const PHONE = { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true };

function prepare({ name, sound, details }) {
  addEventListener("securitypolicyviolation", ({ violatedDirective, blockedURI }) =>
    reportError(new Error(`CSP violation: ${violatedDirective} blocked ${blockedURI}`)),
  );
  if (location.protocol !== "http:") return;
  if (name) localStorage["flagrace.name"] ??= JSON.stringify(name);
  if (details) localStorage["flagrace.details"] ??= "true";
  if (!sound) localStorage["flagrace.sound"] ??= "false";
}

async function serving(use) {
  const server = await startServer();
  await use(server);
  await server.stop();
}

export const test = base.extend({
  /** Shared by a worker's tests, each of which has its own players and rooms. */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  server: [({}, use) => serving(use), { scope: "worker" }],

  /** For a test that restarts it. */
  // biome-ignore lint/correctness/noEmptyPattern: as above
  ownServer: ({}, use) => serving(use),

  /** The path under which `gateway` serves the site. */
  prefix: ["/", { option: true }],

  /** A reverse proxy before `server`. The name "proxy" is taken by an option of Playwright. */
  gateway: async ({ server, prefix }, use) => {
    const proxy = await startProxy(server.url, prefix);
    await use(proxy);
    await proxy.stop();
  },

  /**
   * Opens a blank page in a browser of its own: a new player. A page error or a
   * CSP violation in any of its tabs fails the test. Rooms that it creates have
   * no countdown, unless `countdownMs` gives one or is null for the usual one.
   * `breakMs` is the break in any series that it sets. Sounds are turned off unless
   * `sound` is set, since a page that has played one keeps the processor busy. A result's
   * details are unfolded unless `details` is false, as they are for a new player.
   */
  person: async ({ browser, server }, use) => {
    const [contexts, errors] = [[], []];
    await use(async (name, { countdownMs = 0, breakMs, sound, details = true, ...options } = {}) => {
      const defaults = { ...DESKTOP, baseURL: server.url, locale: "en-US", reducedMotion: "reduce" };
      const context = await browser.newContext({ ...defaults, ...options });
      contexts.push(context);
      context.on("weberror", (event) => errors.push(`${name}: ${event.error().stack || event.error().message}`));
      await context.addInitScript(prepare, { name, sound, details });
      await context.addInitScript(wiretapScript({ countdownMs, breakMs }));
      return context.newPage();
    });
    await Promise.all(contexts.map((context) => context.close()));
    expect(errors, "page errors and CSP violations").toEqual([]);
  },
});
