/**
 * Runs in the page, so that a move is on record as soon as its event has been
 * handled. It also sets the countdown of new rooms and the break between a
 * series' rounds, which no screen offers.
 */
export function wiretap({ countdownMs, breakMs }) {
  const tap = { moves: [], rounds: [], unanswered: new Set(), waiting: [] };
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
        for (const { re, type, standings } of [JSON.parse(data)].flat()) {
          tap.unanswered.delete(re);
          if (type === "ended") tap.rounds.push(standings);
        }
        if (tap.unanswered.size === 0) for (const resolve of tap.waiting.splice(0)) resolve();
      });
    }
    const request = JSON.parse(text);
    if (request.type === "create" && countdownMs !== null) request.settings.countdownMs = countdownMs;
    if (request.settings?.series && breakMs) request.settings.series.breakMs = breakMs;
    if (request.type === "move") tap.moves.push(request);
    if (["move", "configure", "access", "loading"].includes(request.type)) tap.unanswered.add(request.id);
    send.call(this, JSON.stringify(request));
  };
}

/** The moves sent since the page loaded, each as "reveal 12" or "flag 3". */
export const movesSent = (page) =>
  page.evaluate(() => window.wiretap.moves.map(({ action, mark, cell }) => `${mark ?? action} ${cell}`));

/** The standings of each round that has ended since the page loaded. */
export const roundsEnded = (page) => page.evaluate(() => window.wiretap.rounds);

/** Waits for the reply to every move and setting, after which "nothing changed" means something. */
export const answered = (page) =>
  page.evaluate(() => {
    const { unanswered, waiting } = window.wiretap;
    return unanswered.size > 0 ? new Promise((resolve) => waiting.push(resolve)) : undefined;
  });
