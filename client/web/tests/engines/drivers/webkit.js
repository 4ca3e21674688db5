import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { startDisplay } from "./display.js";
import { findProgram } from "./programs.js";
import { reportViolations, VIEWPORT } from "./tab.js";
import { startSession } from "./webdriver.js";

const absent = ["WebKitWebDriver", "Xvfb"].find((name) => !findProgram(name));

/** Runs in the page. */
function collectErrors() {
  window.uncaught = [];
  const note = (text) => window.uncaught.push(text);
  addEventListener("error", ({ message, filename, lineno }) => note(`${message} at ${filename}:${lineno}`));
  addEventListener("unhandledrejection", ({ reason }) =>
    note(reason instanceof Error ? `${reason}\n${reason.stack}` : JSON.stringify(reason)),
  );
}

/**
 * WebDriver has no event for a page's errors, and cannot run a script ahead of the page's own. So this
 * listens from the end of each load, and asks before the page is left. An error during a load goes unseen.
 */
function reportingErrors(tab, onError) {
  async function report() {
    for (const text of await tab.evaluate(() => window.uncaught ?? [])) onError(text);
  }
  async function load(navigate) {
    await report();
    await navigate();
    await tab.evaluate(collectErrors);
    await tab.evaluate(reportViolations);
  }
  return {
    ...tab,
    goto: (url) => load(() => tab.goto(url)),
    reload: () => load(tab.reload),
    close: () => report().finally(tab.close),
  };
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/**
 * WebKitGTK, which has Safari's engine. The driver starts the MiniBrowser that was packaged with it.
 * That has no headless mode, so each gets a display of its own.
 *
 * The driver (2.50) releases the left button whichever it is asked to release. Once pressed, the right
 * button stays down, and every later click is a chord.
 */
export const webkit = {
  name: "WebKit",
  missing: absent ? `${absent} is not on PATH` : "",

  async open({ onError }) {
    const [display, port] = [await startDisplay(), await freePort()];
    const driver = spawn("WebKitWebDriver", [`--port=${port}`], {
      env: { ...process.env, DISPLAY: display.name, GDK_BACKEND: "x11", LC_ALL: "C.UTF-8" },
      stdio: "ignore",
    });
    const exited = once(driver, "exit");
    // A browser that has hung ends with its display.
    async function stop() {
      driver.kill();
      await Promise.all([exited, display.stop()]);
    }
    try {
      const tab = reportingErrors(await startSession(`http://127.0.0.1:${port}`, VIEWPORT), onError);
      return { ...tab, close: () => tab.close().finally(stop) };
    } catch (error) {
      await stop();
      throw error;
    }
  },
};
