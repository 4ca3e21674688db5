import { findProgram } from "./programs.js";
import { reportViolations, tabOf, VIEWPORT } from "./tab.js";

const executablePath = findProgram("firefox-esr", "firefox");

/** Firefox logs a failed socket as it does an uncaught error, though the page has handled it. */
const FAILED_SOCKET = /establish a connection to the server at ws:|The connection to ws:\S+ was interrupted/;

/** The system's Firefox, through Puppeteer: Playwright drives only its own patched build. */
export const firefox = {
  name: "Firefox",
  missing: executablePath ? "" : "neither firefox-esr nor firefox is on PATH",

  async open({ onError }) {
    const { launch } = await import("puppeteer-core");
    const browser = await launch({
      browser: "firefox",
      executablePath,
      defaultViewport: VIEWPORT,
      extraPrefsFirefox: {
        "intl.accept_languages": "en-US",
        // Players have this on, and automation turns it off: after each failed socket the next waits longer, up to 60 s.
        "network.websocket.delay-failed-reconnects": true,
      },
    });
    try {
      const page = await browser.newPage();
      page.on("pageerror", (error) => {
        if (!FAILED_SOCKET.test(error.message)) onError(error.stack || error.message);
      });
      await page.evaluateOnNewDocument(reportViolations);
      return tabOf(page, () => browser.close());
    } catch (error) {
      await browser.close();
      throw error;
    }
  },
};
