// What the formats in which everyone plays at once have in common.

import { connection } from "../../../socket.js";
import { isolated, listText, textOf } from "../../../text.js";
import { numbers } from "../../../ui/controls.js";
import { nameOf } from "../../../ui/name.js";
import { MINUTE, SECOND, spanChoice } from "../fields.js";

const t = textOf("events");

const MOST_NAMED = 5;

/** @param {wire.Event} event @param {string} name that of the round that is on */
export function roundState({ paused, nextAt, unpaired, standings }, name) {
  const absent = standings.filter(({ status }) => status === "absent").map((line) => isolated(nameOf(line)));
  const names = listText(absent.length > MOST_NAMED ? [...absent.slice(0, MOST_NAMED), "…"] : absent);
  const wait = unpaired && absent.length > 0 ? t("event.waitsFor", { names }) : nextAt > 0 && t("event.inBreak");
  return [name, paused ? t("event.paused") : wait].filter(Boolean).join(" · ");
}

/** @type {events.Format["outlook"]} */
export function outlook({ own, pairings, round }) {
  const isBye = pairings.some((pairing) => pairing.round === round && pairing.players.join() === connection.player);
  return own ? "" : [isBye && t("event.you.bye"), t("event.you.wait")].filter(Boolean).join(" ");
}

/** @param {events.Draft} draft */
export const timeFields = (draft) => [
  spanChoice(t("event.break"), draft, "breakMs", [10 * SECOND, 30 * SECOND, 2 * MINUTE, 5 * MINUTE]),
  spanChoice(t("event.waitFor"), draft, "waitMs", [30 * SECOND, MINUTE, 2 * MINUTE, 5 * MINUTE]),
];

/** @param {(round: number) => string} roundName @returns {events.HeatStyle} */
export const heatStyle = (roundName) => ({
  roundName,
  placing: ({ rank }) => String(rank || "–"),
  live: true,
  ranks: (count) => [...numbers(1, count, (rank) => t("event.rank", { rank })), [0, t("event.forfeit")]],
});
