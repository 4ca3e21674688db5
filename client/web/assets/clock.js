// The server's clock, as well as this device can tell it.

/** @type {{ offset: number, roundTrip: number }[]} */
let samples = [];
let offset = 0;

export const serverNow = () => Date.now() + offset;

/**
 * Takes a reading. The quickest of the last few is the most exact.
 *
 * @param {number} sentAt on this device's clock
 * @param {number} answeredAt on the server's
 */
export function syncClock(sentAt, answeredAt) {
  const roundTrip = Date.now() - sentAt;
  const sample = { offset: answeredAt - sentAt - roundTrip / 2, roundTrip };
  // A reading that cannot agree with the others means that a clock has been set.
  const agreeing = samples.filter((old) => Math.abs(old.offset - sample.offset) <= old.roundTrip + roundTrip + 2);
  samples = [...agreeing.slice(-7), sample];
  offset = samples.reduce((best, next) => (next.roundTrip < best.roundTrip ? next : best)).offset;
}
