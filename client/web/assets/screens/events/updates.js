// Puts an event together from the messages that following it brings. docs/protocol.md describes them.

/**
 * Changed items take the place of those with their numbers, or else go at the end.
 *
 * @template {{ number: number }} Item
 * @param {Item[]} items
 * @param {Item[]} [changed]
 */
const replacing = (items, changed = []) => [
  ...new Map([...items, ...changed].map((item) => [item.number, item])).values(),
];

/** @param {wire.Pairing[]} pairings @param {wire.Pairing[]} [changed] */
const withPairings = (pairings, changed) => replacing(pairings, changed).sort((a, b) => a.number - b.number);

/** @param {wire.Event | undefined} event @param {wire.EventNews} news @returns {wire.Event | undefined} */
export function withUpdate(event, { head, fresh, standings, table, pairings, acts }) {
  const before = fresh ? { standings: [], pairings: [], acts: [] } : event;
  if (!before) return undefined;
  let lines = replacing(before.standings, standings);
  if (table) {
    const byNumber = new Map(lines.map((line) => [line.number, line]));
    lines = table.map(
      ([number, rank, points, buchholz]) =>
        /** @type {wire.EventStanding} */ ({ ...byNumber.get(number), rank, points, buchholz }),
    );
  }
  return { ...head, standings: lines, pairings: withPairings(before.pairings, pairings), acts: acts ?? before.acts };
}

/** @param {wire.Event} shared @param {wire.Entry} entry @returns {wire.Event} */
export const withEntry = (shared, { standing, pairings, acts, key, own, may }) => ({
  ...shared,
  standings: standing ? replacing(shared.standings, [standing]) : shared.standings,
  pairings: withPairings(shared.pairings, pairings),
  acts: acts ?? shared.acts,
  key,
  own,
  may,
});
