// The viewer's own part in an event: entering it, checking in, playing, and withdrawing.

import { h, part } from "../../draw/dom.js";
import { savedName } from "../../identity.js";
import { connection } from "../../socket.js";
import { isolated, language, textOf } from "../../text.js";
import { button, entry } from "../../ui/controls.js";
import { confirmed } from "../../ui/dialog.js";
import { goToRace } from "./calls.js";
import { followEvent } from "./live.js";

const t = textOf("events");

/** @typedef {import("./live.js").Live} Live */

/** @param {wire.Event} event @param {wire.Pairing} own */
const playButton = ({ format, rounds = 1 }, { room = "", round }) =>
  button(format === "open" ? t("event.play", { round, rounds }) : t("event.go"), () => goToRace(room), {
    kind: "primary",
    icon: "flag",
  });

/** Leads from one puzzle of an open event to the next. `done` is the room of the one just played. @type {Part<{ event: string, done: string }>} */
export const nextPuzzle = part((props) => {
  const { now } = followEvent(props().event);
  return () => now.event?.own && now.event.own.room !== props().done && playButton(now.event, now.event.own);
});

/** @param {wire.Event} event @param {Live} live */
function entryForm({ classroom, closed, format, state, key }, live) {
  if (closed || (format === "knockout" && state !== "waiting")) return h("p", {}, t("reason.entry_closed"));
  /** @param {HTMLInputElement} input */
  const submit = (input) =>
    input.reportValidity() && live.post("/entrants", { name: input.value, language: language() });
  // A teacher needs the pupil's own name, and not one that they play under.
  const attributes = {
    value: classroom ? "" : savedName.get(),
    required: true,
    pattern: ".*\\S.*",
    maxlength: 100,
    dir: "auto",
  };
  return [
    entry({
      label: t("name.label"),
      attributes,
      action: t("event.enter"),
      options: { kind: key ? "" : "primary" },
      submit,
    }),
    classroom && !key && h("p", { class: "aside" }, t("event.classroom.you")),
  ];
}

/** @param {wire.Event} event @param {wire.EventStanding} line @param {Live} live */
function entered(event, { status, name, alias }, live) {
  const { own, format, state, pairings } = event;
  if (status === "disqualified") return h("p", {}, t("reason.disqualified"));
  const out = format === "knockout" && state === "running" && !own && !pairings.some(isThroughIn(event.round));
  if (out) return h("p", {}, status === "absent" && `${t("event.you.missed")} `, t("event.you.out"));
  if (status !== "in" && !own) {
    const checkIn = button(t("event.checkIn"), () => live.post("/entrants", { name }), { kind: "primary" });
    return [h("p", {}, t(status === "absent" ? "event.you.absent" : "event.you.withdrawn")), checkIn];
  }
  async function withdraw() {
    if (await confirmed(t("event.withdraw.sure"), t("event.withdraw"), { no: t("confirm.cancel") }))
      await live.send("/entrants", { method: "DELETE" });
  }
  const isBye = pairings.some(({ round, players }) => round === event.round && players.join() === connection.player);
  const open = format === "open" && state === "running";
  const now = open
    ? t(own ? "event.you.oneTry" : "event.you.done")
    : !own && [isBye && `${t("event.you.bye")} `, t("event.you.wait")];
  return [
    h("p", { role: "status" }, t("event.you.in", { name: isolated(name) }), " ", now),
    alias && h("p", { class: "aside" }, t("event.classroom.alias", { name: isolated(alias) })),
    own && playButton(event, own),
    !open && button(t("event.withdraw"), withdraw, { kind: "link" }),
  ];
}

/** @param {number} round @returns {(pairing: wire.Pairing) => boolean} */
const isThroughIn = (round) => (pairing) =>
  pairing.round === round &&
  Boolean(pairing.places?.some(({ player, through }) => through && player === connection.player));

/** @param {wire.Event} event @param {Live} live */
export function ownCard(event, live) {
  if (event.state === "over" || event.format === "series") return undefined;
  const line = event.standings.find(({ player }) => player === connection.player);
  return h("section", { class: "card entry" }, line ? entered(event, line, live) : entryForm(event, live));
}
