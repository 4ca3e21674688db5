// A replay file, made from the format's description and not by the code under test.

/** Its board is 5×5, with mines on cells 2, 11 and 13. After the opening the player waits, guesses a corner, and then wins. */
export const SAMPLE_CLICKS = [22, 0, 12, 10, 14, 7, 4];

/** As EVF 3, whose events have their own time and place. */
export function sampleReplay(name = "Ada <i>L</i>") {
  const events = SAMPLE_CLICKS.flatMap((cell, i) => {
    const ms = i === 0 ? 0 : 2800 + 200 * i;
    const rest = [0, ms >> 8, ms & 255, 0, (cell % 5) * 16 + 8, 0, Math.floor(cell / 5) * 16 + 8];
    return [2, ...rest, 3, ...rest];
  });
  return Buffer.concat([
    Buffer.from([3, 0x80, 0x80, 5, 5, 0, 3, 16, 0, 0, 0, 7, 0, 0x0f, 0xa0]),
    Buffer.from(`test\0${name}\0\0\0\0\0\0\0`),
    Buffer.from([0b00100000, 0b00010100, 0, 0, ...events, 255]),
  ]);
}
