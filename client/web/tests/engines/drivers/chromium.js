import { reportViolations, tabOf, VIEWPORT } from "./tab.js";

/** Chromium, in the browser that Playwright's runner has started. */
export const chromium = {
  name: "Chromium",

  async open({ browser, onError }) {
    const context = await browser.newContext({ viewport: VIEWPORT, locale: "en-US" });
    context.on("weberror", (event) => onError(event.error().stack || event.error().message));
    await context.addInitScript(reportViolations);
    return tabOf(await context.newPage(), () => context.close());
  },
};
