// What becomes of an entrant, for one who stays in the room of their last race.

import { h, part } from "../../draw/dom.js";
import { connection } from "../../socket.js";
import { ordinalText, textOf } from "../../text.js";
import { followEvent } from "./follow.js";
import { formatOf } from "./formats.js";
import { timeLeft } from "./race-ready.js";

const t = textOf("events", "party", "round");

/**
 * @param {wire.Event} event
 * @param {number} round that of the race
 */
function news(event, round) {
  const isOwn = (/** @type {{ player: string }} */ { player }) => player === connection.player;
  const line = event.standings.find(isOwn);
  const race = event.pairings.find((pairing) => pairing.round === round && pairing.players.includes(connection.player));
  const place = race?.places?.find(isOwn);
  const correction =
    race?.corrected &&
    place &&
    t("event.you.corrected", { place: place.rank ? ordinalText(place.rank) : t("event.forfeit") });
  if (line?.status === "disqualified") return [t("reason.disqualified")];
  if (event.state === "over") {
    const rank = line?.rank && t("verdict.place", { place: ordinalText(line.rank), count: event.entrants });
    return [correction, t("reason.event_over"), rank];
  }
  if (formatOf(event).isOut?.(event)) return [correction, t("event.you.out")];
  if (event.may?.includes("checkIn")) return [correction, t("event.you.absent")];
  return [correction, place?.through && t("event.you.through"), formatOf(event).outlook(event)];
}

/** @type {Part<{ event: string, round: number }>} */
export const entrantNews = part((props) => {
  const { now } = followEvent(props().event, {});
  return () => {
    const { event } = now;
    return h(
      "div",
      { class: "news" },
      h("p", { role: "status" }, event && news(event, props().round).filter(Boolean).join(" ")),
      event && event.nextAt > 0 && !event.paused && timeLeft({ label: "event.nextIn", until: event.nextAt }),
    );
  };
});
