// This script is inside the page, so it runs even when no other file can be had.
//
// The page's files go missing after an upgrade, and some of them do while nodes of
// two versions take requests in turn. A reload alone would not mend the second
// case: the new page could miss its files too. So first each file is asked for
// until it reaches a node that has it, which leaves it in the browser's cache.

import { startAhead } from "./head-start.js";

const TRIES = 5;
const LONGEST_WAIT_MS = 30_000;

let reloading = false;

const sleep = (/** @type {number} */ ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** @param {URL} url */
async function cache(url) {
  for (let tries = 0; tries < TRIES; tries++) {
    const response = await fetch(url);
    await response.arrayBuffer();
    if (response.ok) return;
  }
}

/** Nothing at first, and longer with each reload of the last minutes, so that a broken site is not hammered. */
function backOff() {
  try {
    /** @type {number[]} */
    const all = JSON.parse(sessionStorage.getItem("flagrace.reloads") ?? "[]");
    const recent = all.filter((at) => Date.now() - at < 5 * LONGEST_WAIT_MS);
    sessionStorage.setItem("flagrace.reloads", JSON.stringify([...recent, Date.now()]));
    return Math.min(200 * (2 ** recent.length - 1), LONGEST_WAIT_MS);
  } catch {
    return 2000; // storage is forbidden
  }
}

async function reload() {
  if (reloading) return;
  reloading = true;
  await sleep(backOff());
  const folder = /** @type {HTMLLinkElement} */ (document.getElementById("styles")).href;
  const mayReload = () => dispatchEvent(new Event("aboutToReload", { cancelable: true }));
  for (let cached = false; ; await sleep(1000)) {
    try {
      if (!cached) await Promise.all(CODE_FILES.map((name) => cache(new URL(name, folder))));
      cached = true;
      // While the server is away, a reload would leave the browser's own error page.
      if (mayReload() && (await fetch(location.href, { method: "HEAD" })).ok && mayReload()) return location.reload();
    } catch {
      // It is tried again.
    }
  }
}

addEventListener("missingfile", reload);
addEventListener(
  "error",
  ({ target }) => (target instanceof HTMLScriptElement || target === document.getElementById("styles")) && reload(),
  true,
);

window.headStart = startAhead(/** @type {HTMLScriptElement} */ (document.currentScript).dataset);
