// Watched moves come a tick's worth at a time. This holds each back until its own time, so that every click lands by itself.

import { serverNow } from "./clock.js";
import { RACE_TICK_MS } from "./constants.js";

/** How long after it was made a move is shown: a tick, and a usual line's delay. One that comes later is shown at once. */
const BEHIND_MS = RACE_TICK_MS + 60;
/** Moves that are due within this time share a drawing of the page. */
const LEAST_WAIT_MS = 25;

/**
 * Returns a listener for the socket's messages that passes them on to another.
 *
 * @param {(message: wire.Message) => void} receive
 * @param {() => wire.Room | undefined} roomOf
 * @returns {(message: wire.Message & { re?: number }) => void}
 */
export function atTheirTimes(receive, roomOf) {
  /** @type {{ message: wire.Message, due: number }[]} */
  const held = [];
  let timer = 0;

  function play(until = performance.now()) {
    clearTimeout(timer);
    const waiting = held.findIndex(({ due }) => due > until);
    for (const { message } of held.splice(0, waiting < 0 ? held.length : waiting)) receive(message);
    timer = held.length > 0 ? setTimeout(play, Math.max(held[0].due - until, LEAST_WAIT_MS)) : 0;
  }

  /** @param {wire.Message} message */
  function waitFor(message) {
    const room = roomOf();
    if (message.type !== "moved" || !message.at || !room) return 0;
    const { watch, delayMs = 0 } = room.settings;
    const madeAt = room.startsAt + message.at + (watch === "delayed" ? delayMs : 0);
    return Math.min(madeAt + BEHIND_MS - serverNow(), BEHIND_MS);
  }

  return (message) => {
    if (message.type === "pong") return receive(message);
    held.push({ message, due: performance.now() + waitFor(message) });
    // Other messages keep their order behind the moves. But nothing delays "go" or an answer,
    // and a hidden tab's timers are slow.
    if (message.re || message.type === "started" || message.type === "error" || document.hidden) play(Infinity);
    else if (!timer) play();
  };
}
