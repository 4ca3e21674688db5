// The server's clock, as well as this device can tell it.

import { signal } from "./draw/signal.js";

/** @type {{ offset: number, roundTrip: number }[]} */
let samples = [];
let offset = 0;

/** The latest round trip to the server, in milliseconds, or -1 before the first. */
export const ping = signal(-1);

export const serverNow = () => Date.now() + offset;

const tick = signal({});
setInterval(() => tick.set({}), 100);

/** The server's time for a view or an effect, which then runs ten times a second. */
export function tickingNow() {
  tick.get();
  return serverNow();
}

/** Whether an instant has come. A view or an effect that asks runs again until it has. @param {number} instant */
export const hasPassed = (instant) => serverNow() >= instant || tickingNow() >= instant;

/** Today in UTC, like 2027-01-31. */
export const today = () => new Date(tickingNow()).toISOString().slice(0, 10);

/**
 * Takes a reading. The quickest of the last few is the most exact.
 *
 * @param {number} sentAt on this device's clock
 * @param {number} answeredAt on the server's
 */
export function syncClock(sentAt, answeredAt) {
  const roundTrip = Date.now() - sentAt;
  ping.set(roundTrip);
  const sample = { offset: answeredAt - sentAt - roundTrip / 2, roundTrip };
  // A reading that cannot agree with the others means that a clock has been set.
  const agreeing = samples.filter((old) => Math.abs(old.offset - sample.offset) <= old.roundTrip + roundTrip + 2);
  samples = [...agreeing.slice(-7), sample];
  offset = samples.reduce((best, next) => (next.roundTrip < best.roundTrip ? next : best)).offset;
}
