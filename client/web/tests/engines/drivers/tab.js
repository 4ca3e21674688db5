/**
 * What every driver gives a scenario: one tab of a new player. Its input is the browser's own, not a script's events.
 *
 * @typedef {object} Tab
 * @property {(url: string) => Promise<unknown>} goto
 * @property {() => Promise<unknown>} reload
 * @property {(script: Function, argument?: unknown) => Promise<any>} evaluate JSON goes in and comes out
 * @property {(x: number, y: number, buttons: ("left" | "right")[]) => Promise<unknown>} click
 *   presses all the buttons in turn, and only then releases them
 * @property {(key: string) => Promise<unknown>} press takes a name as in KeyboardEvent.key
 * @property {() => Promise<unknown>} close
 */

export const VIEWPORT = { width: 1280, height: 760 };

/** Runs in the page, before its own scripts. */
export function reportViolations() {
  addEventListener("securitypolicyviolation", ({ violatedDirective, blockedURI }) =>
    reportError(new Error(`CSP violation: ${violatedDirective} blocked ${blockedURI}`)),
  );
}

/**
 * Makes a tab of a page of Playwright or of Puppeteer, which agree on all that is used here.
 *
 * @returns {Tab}
 */
export function tabOf(page, close) {
  return {
    goto: (url) => page.goto(url),
    reload: () => page.reload(),
    evaluate: (script, argument) => page.evaluate(script, argument),
    async click(x, y, buttons) {
      await page.mouse.move(x, y);
      for (const button of buttons) await page.mouse.down({ button });
      for (const button of buttons) await page.mouse.up({ button });
    },
    press: (key) => page.keyboard.press(key),
    close,
  };
}
