import { textOf, tOr } from "../../../text.js";
import { figure, pointsColumn } from "../labels.js";
import { pairingList, racesCard } from "../pairings.js";

const t = textOf("events", "party");

/** @param {number} round */
const roundName = (round) => t("event.round", { round });

/** @type {events.HeatStyle} */
const style = { roundName, titled: true, placing: () => "✓", winnerOnly: true, ranks: () => [] };

/** A room's series, of which the event only keeps the table. @type {events.Format} */
export const series = {
  kept: true,
  roundName: (_, round) => roundName(round),
  stateText: ({ state }) => tOr(`event.state.${state}`, ""),
  columns: () => [[t("series.column.wins"), (line) => figure(line.wins)], pointsColumn()],
  outlook: () => "",

  races(event, live) {
    const played = event.pairings.filter(({ places, result }) => places || result);
    return played.length > 0 ? racesCard(t("event.races"), pairingList(event, live, style, played)) : undefined;
  },
};
