// Who races whom, and how they did: the parts from which each format draws its races.

import { linkTo } from "../../address.js";
import { each, h } from "../../draw/dom.js";
import { joinRoom } from "../../room-actions.js";
import { connection } from "../../socket.js";
import { textOf } from "../../text.js";
import { button } from "../../ui/controls.js";
import { icon } from "../../ui/icon.js";
import { card } from "../../ui/layout.js";
import { correctButton } from "./correct-result.js";
import { badge, namesIn, placeText } from "./labels.js";

const t = textOf("events", "party", "round");

/** @param {wire.Event} event @param {events.Live} live @param {events.HeatStyle} style @returns {(pairing: wire.Pairing) => VNode} */
export function pairingBox(event, live, style) {
  const nameOf = namesIn(event);
  /** @param {{ player: string } | wire.Place} place @param {wire.Pairing} pairing */
  function line(place, pairing) {
    const ahead = "rank" in place && (style.isAhead?.(place, pairing) ?? place.rank === 1);
    return h(
      "li",
      { class: [ahead && "ahead", place.player === connection.player && "own"].filter(Boolean).join(" ") },
      "rank" in place && h("span", { class: "placing" }, style.placing(place)),
      h("bdi", {}, nameOf(place.player)),
      "rank" in place &&
        place.through &&
        h(
          "span",
          { class: "through", title: t("event.through") },
          icon("tick"),
          h("span", { class: "unseen" }, t("event.through")),
        ),
      "rank" in place && !style.winnerOnly && h("small", {}, placeText(place)),
    );
  }
  return (pairing) => {
    const { players, places, result, sealed, room, until, corrected, replayed } = pairing;
    const watchable = style.live && room && !places && !players.includes(connection.player);
    return h(
      "li",
      { class: "pairing" },
      style.titled && h("small", {}, style.roundName(pairing.round)),
      h(
        "ul",
        {},
        (places ?? players.map((player) => ({ player }))).map((place) => line(place, pairing)),
      ),
      h(
        "p",
        { class: "links" },
        style.live && !places && badge(t(until ? "event.waiting" : "home.racingNow")),
        corrected && badge(t("event.corrected")),
        replayed && badge(t("event.replayed")),
        watchable && button(t("invitation.watch"), () => joinRoom(room, "spectator"), { kind: "link" }),
        result && !sealed && h("a", linkTo(`results/${result}`), t("replay.link")),
        correctButton(pairing, nameOf, style, live),
      ),
    );
  };
}

/** @param {wire.Event} event @param {events.Live} live @param {events.HeatStyle} style @param {wire.Pairing[]} pairings */
export const pairingList = (event, live, style, pairings) =>
  h("ol", { class: "pairings" }, each(pairings, "number", pairingBox(event, live, style)));

/** @param {string} title @param {Child} content */
export const racesCard = (title, content) => card({ title, kind: "races" }, content);
