// Who races whom: a Swiss's round, a knockout's bracket, and the tries or rounds of the other formats.

import { linkTo } from "../../address.js";
import { each, h } from "../../draw/dom.js";
import { joinRoom } from "../../rooms.js";
import { connection } from "../../socket.js";
import { textOf } from "../../text.js";
import { button, menu } from "../../ui/controls.js";
import { amendButton } from "./amend.js";
import { badge, namesIn, placeText, roundName } from "./words.js";

const t = textOf("events", "party", "round");

/** @typedef {import("./live.js").Live} Live */

/** @param {wire.Event} event @param {Live} live @returns {(pairing: wire.Pairing) => VNode} */
function pairingBox(event, live) {
  const [nameOf, inRounds] = [namesIn(event), event.format === "swiss" || event.format === "knockout"];
  /** @param {{ player: string } | wire.Place} place @param {boolean} qualifying whether its heat leads to another */
  function line(place, qualifying) {
    const ahead = "rank" in place && (place.through || (place.rank === 1 && !qualifying));
    return h(
      "li",
      { class: [ahead && "ahead", place.player === connection.player && "own"].filter(Boolean).join(" ") },
      "rank" in place && h("span", { class: "placing" }, !inRounds ? (ahead ? "✓" : "✗") : String(place.rank || "–")),
      h("bdi", {}, nameOf(place.player)),
      "rank" in place && place.through && badge(t("event.through")),
      "rank" in place && event.format !== "series" && h("small", {}, placeText(place)),
    );
  }
  return (pairing) => {
    const { players, places, result, room, until, corrected, replayed } = pairing;
    const qualifying = event.format === "knockout" && pairing.round !== event.rounds;
    const watchable = inRounds && room && !places && !players.includes(connection.player);
    return h(
      "li",
      { class: "pairing" },
      !inRounds && h("small", {}, roundName(event, pairing.round)),
      h(
        "ul",
        {},
        (places ?? players.map((player) => ({ player }))).map((place) => line(place, qualifying)),
      ),
      h(
        "p",
        { class: "links" },
        inRounds && !places && badge(t(until ? "event.waiting" : "home.racingNow")),
        corrected && badge(t("event.corrected")),
        replayed && badge(t("event.replayed")),
        watchable && button(t("invitation.watch"), () => joinRoom(room, "spectator"), { kind: "link" }),
        result && isOpen(event, pairing) && h("a", linkTo(`results/${result}`), t("replay.link")),
        amendButton(event, pairing, live),
      ),
    );
  };
}

/** Whether a pairing's puzzle is no longer a secret. @param {wire.Event} event @param {wire.Pairing} pairing */
const isOpen = ({ state, format, nextAt, round }, pairing) =>
  state === "over" || format === "series" || (format !== "open" && (pairing.round < round || nextAt > 0));

const byNumber = (/** @type {wire.Pairing} */ { number }) => number;

/** @param {wire.Event} event @param {Live} live */
function bracket(event, live) {
  const box = pairingBox(event, live);
  const columns = Array.from({ length: event.rounds ?? 0 }, (_, i) => {
    const heats = event.pairings.filter(({ round }) => round === i + 1);
    const slots = Array.from({ length: 2 ** ((event.rounds ?? 0) - i - 1) }, (_, slot) => {
      const heat = heats.find((pairing) => pairing.slot === slot);
      return heat ? box(heat) : h("li", { class: "pairing empty", "aria-hidden": "true" });
    });
    // A bracket that is wider than the screen opens on the round that is being played.
    const ref = (/** @type {HTMLElement} */ el) =>
      requestAnimationFrame(() =>
        el.parentElement?.scrollBy(el.getBoundingClientRect().left - el.parentElement.getBoundingClientRect().left, 0),
      );
    return h(
      "div",
      { key: i + 1 === event.round ? `now ${i}` : i, ref: i + 1 === event.round ? ref : undefined },
      h("h3", { class: "minor" }, roundName(event, i + 1)),
      h("ol", {}, slots),
    );
  });
  return h("div", { class: "bracket", tabindex: 0, role: "group", "aria-label": t("event.bracket") }, columns);
}

/** @param {wire.Event} event @param {Live} live */
function swissRound(event, live) {
  const shown = Math.min(live.now.round || event.round, event.round);
  const rounds = Array.from(
    { length: event.round },
    (_, i) => /** @type {[string, string]} */ ([String(i + 1), roundName(event, i + 1)]),
  );
  return [
    event.round > 1 &&
      menu(t("event.show"), rounds, String(shown), (round) => live.show(+round === event.round ? 0 : +round)),
    h(
      "ol",
      { class: "pairings" },
      each(
        event.pairings.filter(({ round }) => round === shown),
        byNumber,
        pairingBox(event, live),
      ),
    ),
  ];
}

/** An open event may have thousands of tries, so all but a small one show them an entrant at a time. */
const MOST_TRIES = 12;

/** @param {wire.Event} event @param {Live} live @param {Signal<string>} whose */
function tries(event, live, whose) {
  const [played, nameOf] = [event.pairings.filter(({ places, result }) => places || result), namesIn(event)];
  const byEntrant = event.format === "open" && played.length > MOST_TRIES;
  const players = event.standings.map(({ player }) => player);
  const chosen = [whose.get(), connection.player, players[0]].find((player) => players.includes(player)) ?? "";
  const shown = byEntrant ? played.filter((pairing) => pairing.players[0] === chosen) : played;
  return (
    played.length > 0 && [
      byEntrant &&
        menu(
          t("event.entrant"),
          players.map((player) => [player, nameOf(player)]),
          chosen,
          whose.set,
        ),
      h("ol", { class: "pairings" }, each(shown, byNumber, pairingBox(event, live))),
      event.format === "open" && event.state !== "over" && h("p", { class: "aside" }, t("reason.sealed")),
    ]
  );
}

/** More heats than this, one under another, do not fit a big screen. */
const TALLEST_BRACKET = 4;

/**
 * @param {wire.Event} event
 * @param {Live} live
 * @param {Signal<string>} whose the entrant whose tries are shown
 * @param {boolean} large
 */
export function pairingsCard(event, live, whose, large) {
  if (event.round === 0) return undefined;
  const [knockout, swiss] = [event.format === "knockout", event.format === "swiss"];
  const latest = event.pairings.filter(({ round }) => round === event.round);
  if (knockout && large && 2 ** ((event.rounds ?? 1) - 1) > TALLEST_BRACKET) {
    const heats = h("ol", { class: "pairings" }, each(latest, byNumber, pairingBox(event, live)));
    return h("section", { class: "card races" }, h("h2", {}, roundName(event, event.round)), heats);
  }
  const content = knockout ? bracket(event, live) : swiss ? swissRound(event, live) : tries(event, live, whose);
  return (
    content &&
    h("section", { class: "card races" }, h("h2", {}, t(knockout ? "event.bracket" : "event.races")), content)
  );
}
