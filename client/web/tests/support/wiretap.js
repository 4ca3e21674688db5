import { expect } from "@playwright/test";

/**
 * Runs in the page, so that a move is on record as soon as its event has been
 * handled. It also sets the countdown of new rooms, which no screen offers.
 */
export function wiretap({ countdownMs }) {
  const tap = { moves: [], unanswered: new Set() };
  const tapped = new WeakSet();
  const { send } = WebSocket.prototype;
  window.wiretap = tap;
  // The page's policy lets a picture show a blob, and no script fetch it.
  const { createObjectURL } = URL;
  tap.blobs = new Map();
  URL.createObjectURL = (blob) => {
    const url = createObjectURL(blob);
    tap.blobs.set(url, blob);
    return url;
  };
  WebSocket.prototype.send = function (text) {
    if (!tapped.has(this)) {
      tapped.add(this);
      this.addEventListener("message", ({ data }) => {
        for (const { re } of [JSON.parse(data)].flat()) tap.unanswered.delete(re);
      });
    }
    const request = JSON.parse(text);
    if (request.type === "create" && countdownMs !== null) request.settings.countdownMs = countdownMs;
    if (request.type === "move") tap.moves.push(request);
    if (request.type === "move" || request.type === "configure") tap.unanswered.add(request.id);
    send.call(this, JSON.stringify(request));
  };
}

/** The moves sent since the page loaded, each as "reveal 12" or "flag 3". */
export const movesSent = (page) =>
  page.evaluate(() => window.wiretap.moves.map(({ action, mark, cell }) => `${mark ?? action} ${cell}`));

/** Waits for the reply to every move and setting, after which "nothing changed" means something. */
export const answered = (page) =>
  expect.poll(() => page.evaluate(() => window.wiretap.unanswered.size), { intervals: [10, 25, 50] }).toBe(0);
