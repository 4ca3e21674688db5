import { readFileSync } from "node:fs";
import { PACKED_ACTIONS } from "../../assets/constants.js";

/** Reads a request as the page has sent it: JSON, or a packed move. */
export function requestIn(frame) {
  if (typeof frame === "string") return JSON.parse(frame);
  const numbers = [0];
  let unit = 1;
  for (const byte of new Uint8Array(frame)) {
    numbers[numbers.length - 1] += (byte & 127) * unit;
    unit = byte < 128 ? numbers.push(0) && 1 : unit * 128;
  }
  const [, id, round, n, words, cell, seen] = numbers.slice(0, -1);
  const [action, mark] = PACKED_ACTIONS[words];
  return { type: "move", id, round, n, action, cell, ...(mark && { mark }), ...(seen >= 0 && { seen }) };
}

const asScript = (name) =>
  readFileSync(new URL(`../../assets/${name}`, import.meta.url), "utf8").replace(/^import .*$|^export /gm, "");

/** The script that puts the wiretap in a page, with the page's own reader of the packed form. */
export const wiretapScript = (options) =>
  `{ ${asScript("constants.js")} ${asScript("packed.js")} ${requestIn} (${wiretap})(${JSON.stringify(options)}, unpacker) }`;

/**
 * Runs in the page, so that a move is on record as soon as its event has been
 * handled. It also sets the countdown of new rooms and the break between a
 * series' rounds, which no screen offers.
 */
function wiretap({ countdownMs, breakMs }, unpacker) {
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
  WebSocket.prototype.send = function (frame) {
    if (!tapped.has(this)) {
      tapped.add(this);
      const unpack = unpacker();
      let reading = Promise.resolve();
      const hear = (messages) => {
        for (const { re, type, standings } of messages) {
          tap.unanswered.delete(re);
          if (type === "ended") tap.rounds.push(standings);
        }
        if (tap.unanswered.size === 0) for (const resolve of tap.waiting.splice(0)) resolve();
      };
      this.addEventListener("message", ({ data }) => {
        reading = reading.then(() => unpack(data)).then(hear);
      });
    }
    const request = requestIn(frame);
    if (request.type === "create" && countdownMs !== null) request.settings.countdownMs = countdownMs;
    if (request.settings?.series && breakMs) request.settings.series.breakMs = breakMs;
    if (request.type === "move") tap.moves.push(request);
    if (["move", "configure", "access", "loading"].includes(request.type)) tap.unanswered.add(request.id);
    send.call(this, typeof frame === "string" ? JSON.stringify(request) : frame);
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
