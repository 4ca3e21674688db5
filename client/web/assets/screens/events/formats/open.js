import { MAX_EVENT_PUZZLES, MAX_EVENT_TRIES } from "../../../constants.js";
import { h } from "../../../draw/dom.js";
import { connection } from "../../../socket.js";
import { dateText, textOf, timeText } from "../../../text.js";
import { numbers } from "../../../ui/controls.js";
import { menu } from "../../../ui/menu.js";
import { instantField, numberMenu } from "../fields.js";
import { figure, namesIn, triesIn } from "../labels.js";
import { pairingList, racesCard } from "../pairings.js";
import { outlook } from "./rounds.js";

const t = textOf("events", "round");

/** @type {Record<string, string>} */
const MARKS = { 1: "✓", 0: "✗", "-": "·" };

/** @param {number} round */
const roundName = (round) => t("event.puzzle", { round });

/** @type {events.HeatStyle} */
const style = {
  roundName,
  titled: true,
  placing: ({ rank }) => MARKS[rank],
  ranks: () => [
    [1, t("event.solved")],
    [0, t("event.unsolved")],
  ],
};

/** The server sends the tries of all but a small event an entrant at a time. @param {wire.Event} event @param {events.Live} live */
function entrantMenu(event, live) {
  const [players, nameOf] = [event.standings.map(({ player }) => player), namesIn(event)];
  const chosen = [live.now.entrant, connection.player, players[0]].find((player) => players.includes(player)) ?? "";
  const values = players.map((player) => /** @type {[string, string]} */ ([player, nameOf(player)]));
  values.sort(([, a], [, b]) => a.localeCompare(b));
  return menu(t("event.entrant"), values, chosen, (player) => (live.now.entrant = player));
}

/** @type {events.Format} */
export const open = {
  roundName: (_, round) => roundName(round),
  stateText: ({ deadline = 0 }) => t("event.until", { time: dateText(deadline) }),
  columns: ({ rounds = 1 }) => [
    [t("event.puzzles"), ({ marks = "" }) => [...marks].map((mark) => MARKS[mark]).join("")],
    [t("event.solved"), (line) => `${figure(line.points)}/${figure(rounds)}`],
    [t("event.time"), ({ timeMs }) => (timeMs ? timeText(timeMs, 1) : "–")],
  ],
  playLabel: ({ rounds = 1 }, { round }) => t("event.play", { round, rounds }),
  outlook(event) {
    const { state, own, tries = 1 } = event;
    if (state !== "running") return outlook(event);
    return t(own ? (tries > 1 ? "event.you.tries" : "event.you.oneTry") : "event.you.done", { tries });
  },

  races(event, live) {
    const [played, all] = [event.pairings.filter(({ places }) => places), triesIn(event)];
    if (all === 0) return undefined;
    return racesCard(t("event.races"), [
      (played.length < all || live.now.entrant !== "") && entrantMenu(event, live),
      pairingList(event, live, style, played),
      event.state !== "over" && h("p", { class: "aside" }, t("reason.sealed")),
    ]);
  },

  form: {
    fields: (draft) => [
      numberMenu(t("event.puzzles"), draft, "puzzles", numbers(1, MAX_EVENT_PUZZLES)),
      numberMenu(t("event.tries"), draft, "tries", numbers(1, MAX_EVENT_TRIES)),
      instantField(t("event.deadline"), draft.deadline, (instant) => (draft.deadline = instant)),
    ],
    plan: ({ puzzles, tries, deadline }) => ({ rounds: puzzles, tries: tries > 1 ? tries : 0, deadline }),
    startsAtOnce: true,
  },
};
