// A room that the server has arranged: a rated duel, or one race of an event.

import "../../style/events.css";
import "../../style/party.css";
import { linkTo } from "../../address.js";
import { DUEL_WINS } from "../../constants.js";
import { each, h, part } from "../../draw/dom.js";
import { watch } from "../../draw/signal.js";
import { describe, games } from "../../games/registry.js";
import { leaveRoom, seekDuel } from "../../room-actions.js";
import { ask, connection } from "../../socket.js";
import { memberIn, roleIn } from "../../state.js";
import { isolated, textOf, tOr } from "../../text.js";
import { button } from "../../ui/controls.js";
import { helpButton } from "../../ui/help.js";
import { actions, card, page } from "../../ui/layout.js";
import { nameOf } from "../../ui/name.js";
import { showError } from "../../ui/toast.js";
import { keepAwake } from "../../wake-lock.js";
import { entrantNews } from "../events/entrant-news.js";
import { nextPuzzle } from "../events/next-puzzle.js";
import { timeLeft } from "../events/race-ready.js";
import { followGhosts } from "../group/ghosts.js";
import { changeText, ratingText } from "../records/ratings.js";
import { resultCard } from "../result/card.js";
import { racePodium } from "../result/podium.js";
import { resultWords } from "../result/wording.js";
import { countdown, startsIn } from "../round/countdown.js";
import { roundView } from "../round/round.js";
import { watching, withLeads } from "../watch/common-board.js";
import { roomChat } from "./chat.js";

const t = textOf("duel", "events", "party", "round");

/** @typedef {wire.Room & { match: wire.Match }} MatchRoom */

/** @param {wire.Scores | undefined} scores @param {wire.Guest} guest */
const winsOf = (scores, guest) => scores?.table.find(({ player }) => player === guest.player)?.wins ?? 0;

/** Who is to race: whether they have come, and in a duel their rating and the rounds that they have won. @param {MatchRoom} room */
function guestList({ match, members, scores, phase }) {
  /** @param {wire.Guest} guest */
  function row(guest) {
    const here = members.some(({ player, role, away }) => player === guest.player && role === "player" && !away);
    const change = match.outcome?.changes?.[guest.player];
    return h(
      "li",
      { class: guest.player === connection.player && "own" },
      h("bdi", {}, nameOf(guest)),
      guest.rating && h("span", {}, ratingText(guest.rating)),
      change !== undefined && h("strong", { class: change < 0 ? "loss" : "gain" }, changeText(change)),
      !here && h("span", { class: "badge" }, t(phase === "lobby" && !match.outcome ? "event.notHere" : "duel.gone")),
      match.rated && scores && h("b", { title: t("series.column.wins") }, String(winsOf(scores, guest))),
    );
  }
  return h("ul", { class: "guests" }, each(match.guests, "player", row));
}

/** @param {MatchRoom} room @param {wire.DuelOutcome} outcome */
function duelWords({ match }, { winner, forfeit, unrated, lastToday }) {
  const name = isolated(nameOf(match.guests.find(({ player }) => player === winner) ?? {}));
  const won = winner === connection.player;
  const lines = [
    forfeit && t("duel.forfeit"),
    unrated ? tOr(`duel.unrated.${unrated}`, "") : lastToday && t("duel.lastToday"),
  ];
  return { title: winner ? t(won ? "duel.youWin" : "duel.wins", { name }) : t("duel.undecided"), lines, won };
}

/** @param {string} kind */
const backToGroup = (kind) => button(t("duel.toGroup"), leaveRoom, { kind });

/** @param {MatchRoom} room */
function afterDuel(room) {
  if (roleIn(room) !== "player") return false;
  const rival = room.members.find(({ player, role }) => role === "player" && player !== connection.player);
  const ready = memberIn(room)?.ready;
  const offered = rival && !room.match.off;
  return [
    offered &&
      button(t(ready ? "room.unready" : "room.rematch"), () => ask({ type: "ready", ready: !ready }), {
        kind: ready ? "" : "primary",
      }),
    room.group
      ? backToGroup(offered ? "" : "primary")
      : button(t("duel.another"), () => seekDuel(room.settings.game ?? ""), { kind: offered ? "" : "primary" }),
    h(
      "p",
      { class: "aside", role: "status" },
      offered &&
        (ready || rival.ready) &&
        t(ready ? "room.waitingFor" : "duel.offered", { name: isolated(rival.name) }),
    ),
  ];
}

/** What to offer next: the event's page or next puzzle, a rematch, or the time until the next round. @param {MatchRoom} room */
function onward(room) {
  const { match, event, nextAt, code } = room;
  if (match.day) return backToGroup("primary");
  if (event) {
    const back = h("a", { class: "button", ...linkTo(`events/${event}`) }, t("event.back"));
    if (match.guests.length === 1) return [room.ended && nextPuzzle({ event, done: code, round: match.round }), back];
    return [
      (room.ended || match.off) && roleIn(room) === "player" && entrantNews({ event, round: match.round ?? 0 }),
      back,
    ];
  }
  return match.outcome || match.off ? afterDuel(room) : nextAt > 0 && startsIn({ instant: nextAt });
}

/** @param {MatchRoom} room */
function roundTitle({ ended }) {
  const first = ended?.standings[0];
  return first ? t("duel.round", { name: isolated(nameOf(first)) }) : "";
}

/** How a duel stands, for while it is being played. @param {MatchRoom} room */
function scoreLine({ match, scores }) {
  const sides = match.guests.map((guest) => `${isolated(nameOf(guest))} ${winsOf(scores, guest)}`);
  return h("p", { class: "seeking" }, [...sides, t("series.wins", { count: DUEL_WINS })].join(" · "));
}

/** @param {MatchRoom} room */
function result(room) {
  const { match } = room;
  // In a duel it is the rival's finish that ends a round, and not a host.
  const words = match.outcome
    ? duelWords(room, match.outcome)
    : match.rated && room.cutShort
      ? { title: roundTitle(room), lines: [], won: false }
      : match.off && room.cutShort
        ? { title: t("event.calledOff"), lines: [], won: false }
        : resultWords(room);
  return resultCard(room, words, { standing: match.rated ? guestList(room) : racePodium(room), next: onward(room) });
}

/** @param {MatchRoom} room */
function waitingRoom(room) {
  const { match, settings } = room;
  const words = match.outcome && duelWords(room, match.outcome);
  const state = match.rated
    ? t(match.off ? (room.group ? "duel.declined" : "duel.off") : room.group ? "duel.challenge" : "duel.found")
    : t(match.off ? "event.notRaced" : match.until ? "event.gathering" : "event.wait");
  return card(
    { title: h("bdi", {}, match.title ?? t("home.duel")), heading: "h1" },
    h(
      "p",
      { class: "puzzle-name" },
      match.round ? `${t("event.round", { round: match.round })} · ` : "",
      describe(settings),
    ),
    h(
      "div",
      { role: "status" },
      words ? [h("h2", {}, words.title), words.lines.map((line) => h("p", {}, line))] : h("p", {}, state),
    ),
    (!match.rated || Boolean(room.group)) &&
      !match.off &&
      !match.outcome &&
      match.until > 0 &&
      timeLeft({ label: "event.startsBy", until: match.until }),
    guestList(room),
    h(
      "p",
      { class: "aside" },
      tOr(`settings.onMine.${settings.onMine}.why`, ""),
      " ",
      helpButton(games[settings.game ?? ""], "link"),
    ),
    actions(onward(room), !room.event && button(t("room.leave"), leaveRoom, { icon: "exit" })),
  );
}

/** @type {Part<{ room: wire.Room }>} */
export const screen = part((props) => {
  const current = () => /** @type {MatchRoom} */ (props().room);
  const chat = current().classroom || current().match.day ? undefined : roomChat(current);
  const withGhosts = followGhosts(current);
  keepAwake();
  // Someone whose rival never came goes back to the queue.
  const wasOff = current().match.off;
  watch(
    () =>
      current().match.rated &&
      !current().group &&
      current().match.off &&
      current().round <= 1 &&
      roleIn(current()) === "player",
    (off) => off && !wasOff && seekDuel(current().settings.game ?? "").catch(showError),
  );
  return () => {
    const room = current();
    const { phase, round, match } = room;
    return h(
      "div",
      { class: "room" },
      match.rated && phase === "playing" && scoreLine(room),
      phase === "lobby" && page("narrow", waitingRoom(room), chat?.()),
      phase === "countdown" && [
        countdown({ key: round, room }),
        match.guests.length > 1 && page("narrow", guestList(room)),
      ],
      (phase === "playing" || phase === "ended") &&
        roundView({
          key: round,
          room: withLeads(withGhosts(room)),
          watching,
          chat: chat?.(),
          result: result({ ...withGhosts(room), match }),
        }),
    );
  };
});
