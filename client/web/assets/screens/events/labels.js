// Titles, names and figures that the screens of events share.

import { h } from "../../draw/dom.js";
import { describe } from "../../games/registry.js";
import { dateText, language, outcomeText, textOf, tOr } from "../../text.js";
import { nameOf } from "../../ui/name.js";
import { teamName } from "../room/teams.js";

const t = textOf("events", "party");

/** @param {wire.EventSummary} event */
export const formatName = ({ format }) => tOr(`event.format.${format}`, format);

/** A series has no name of its own. @param {wire.EventSummary} event */
export const titleOf = (event) => event.name || `${formatName(event)} · ${dateText(event.createdAt)}`;

/** @param {wire.EventSummary} event */
export const factsOf = (event) =>
  [event.name && formatName(event), describe(event.settings), t("event.entrants", { count: event.entrants })]
    .filter(Boolean)
    .join(" · ");

/** When it starts, or ends, on the reader's own clock. @param {wire.EventSummary} event */
export function whenText({ state, startsAt, deadline, weekly }) {
  const when = (/** @type {number} */ instant) => ({ time: dateText(instant, "short") });
  const next =
    state === "waiting"
      ? startsAt && t("event.startsAt", when(startsAt))
      : deadline && t("event.until", when(deadline));
  return state === "over"
    ? startsAt
      ? dateText(startsAt)
      : ""
    : [next, weekly && t("event.weekly")].filter(Boolean).join(" · ");
}

export const figure = (/** @type {number} */ value = 0) => value.toLocaleString(language());

/** @returns {events.Column} */
export const pointsColumn = () => [t("series.column.points"), (line) => figure(line.points)];

/** How many tries the standings of an open event have marks for. @param {wire.Event} event */
export const triesIn = ({ standings }) =>
  standings.reduce((sum, { marks = "" }) => sum + marks.replaceAll("-", "").length, 0);

/** Gives each entrant's name by their id. @param {wire.Event} event */
export function namesIn({ standings }) {
  const names = new Map(standings.map((line) => [line.player, line.team ? teamName(line.team) : nameOf(line)]));
  return (/** @type {string} */ player) => names.get(player) ?? "";
}

/** @param {wire.Place} place */
export const placeText = (place) => tOr(`event.place.${place.status}`, "") || outcomeText(place);

/** @param {string} text */
export const badge = (text) => h("span", { class: "badge" }, text);
