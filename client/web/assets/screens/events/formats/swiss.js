import { MAX_SWISS_ROUNDS } from "../../../constants.js";
import { textOf } from "../../../text.js";
import { numbers } from "../../../ui/controls.js";
import { menu } from "../../../ui/menu.js";
import { numberMenu } from "../fields.js";
import { figure, pointsColumn } from "../labels.js";
import { pairingList, racesCard } from "../pairings.js";
import { heatStyle, outlook, roundState, timeFields } from "./rounds.js";

const t = textOf("events");

/** @param {number} round */
const roundName = (round) => t("event.round", { round });

/** @type {events.Format} */
export const swiss = {
  roundName: (_, round) => roundName(round),
  stateText: (event) => roundState(event, t("event.roundOf", { round: event.round, rounds: event.rounds ?? 0 })),
  columns: () => [pointsColumn(), [t("event.buchholz"), (line) => figure(line.buchholz)]],
  standingsNote: () => t("event.buchholz.why"),
  outlook,

  races(event, live) {
    const shown = Math.min(live.now.round || event.round, event.round);
    const show = (/** @type {number} */ round) => (live.now.round = round === event.round ? 0 : round);
    const pairings = event.pairings.filter(({ round }) => round === shown);
    return racesCard(t("event.races"), [
      event.round > 1 && menu(t("event.show"), numbers(1, event.round, roundName), shown, show),
      pairingList(event, live, heatStyle(roundName), pairings),
    ]);
  },

  form: {
    fields: (draft) =>
      numberMenu(t("event.rounds"), draft, "rounds", [[0, t("event.rounds.auto")], ...numbers(1, MAX_SWISS_ROUNDS)]),
    moreFields: timeFields,
    plan: ({ rounds, breakMs, waitMs }) => ({ rounds, breakMs, waitMs }),
  },
};
