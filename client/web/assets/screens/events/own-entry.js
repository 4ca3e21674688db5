// The viewer's own part in an event: entering it, checking in, playing, and withdrawing.

import { h } from "../../draw/dom.js";
import { savedName } from "../../identity.js";
import { connection } from "../../socket.js";
import { isolated, language, textOf } from "../../text.js";
import { button, fieldWithButton } from "../../ui/controls.js";
import { confirmed } from "../../ui/dialog.js";
import { card } from "../../ui/layout.js";
import { formatOf } from "./formats.js";
import { goToRace } from "./race-ready.js";
import { askForName, isEntrantName, nameAttributes } from "./rename.js";

const t = textOf("events");

/** @param {wire.Event} event @param {wire.Pairing} own */
const playButton = (event, own) =>
  button(formatOf(event).playLabel?.(event, own) ?? t("event.go"), () => goToRace(own.room ?? ""), {
    kind: "primary",
    icon: "flag",
  });

/** @param {wire.Event} event @param {events.Live} live */
function entryForm(event, live) {
  const { classroom, key, may = [] } = event;
  if (!may.includes("enter")) return h("p", {}, t("reason.entry_closed"));
  if (event.group) {
    const enter = () => live.change("POST", "/entrants", { name: savedName.get(), language: language() });
    return button(t(classroom ? "event.begin" : "event.enter"), enter, { kind: key ? "" : "primary" });
  }
  /** @param {HTMLInputElement} input */
  const submit = (input) =>
    isEntrantName(input, event) && live.change("POST", "/entrants", { name: input.value, language: language() });
  // A teacher needs the pupil's own name, and not one that they play under.
  const attributes = { ...nameAttributes, value: classroom ? "" : savedName.get() };
  return [
    fieldWithButton({
      label: t("name.label"),
      attributes,
      action: t("event.enter"),
      options: { kind: key ? "" : "primary" },
      submit,
    }),
    classroom && !key && h("p", { class: "aside" }, t("event.classroom.you")),
  ];
}

/** @param {wire.Event} event @param {wire.EventStanding} line @param {events.Live} live */
function entered(event, { status, name, alias }, live) {
  const { own, may = [] } = event;
  if (status === "disqualified") return h("p", {}, t("reason.disqualified"));
  if (may.includes("checkIn")) {
    const checkIn = button(t("event.checkIn"), () => live.change("POST", "/entrants", { name }), { kind: "primary" });
    return [h("p", {}, t(status === "absent" ? "event.you.absent" : "event.you.withdrawn")), checkIn];
  }
  async function withdraw() {
    if (await confirmed(t("event.withdraw.sure"), t("event.withdraw"), { no: t("confirm.cancel") }))
      await live.change("DELETE", "/entrants");
  }
  if (formatOf(event).isOut?.(event))
    return h("p", {}, status === "absent" && `${t("event.you.missed")} `, t("event.you.out"));
  return [
    h("p", { role: "status" }, t("event.you.in", { name: isolated(name) }), " ", formatOf(event).outlook(event)),
    alias && h("p", { class: "aside" }, t("event.classroom.alias", { name: isolated(alias) })),
    own && playButton(event, own),
    may.includes("withdraw") && button(t("event.withdraw"), withdraw, { kind: "link" }),
  ];
}

/** @param {wire.Event} event @param {events.Live} live */
export function ownCard(event, live) {
  if (event.state === "over" || formatOf(event).kept) return undefined;
  const line = event.standings.find(({ player }) => player === connection.player);
  if (!line && event.key && event.group && event.classroom) return undefined; // the class's teacher
  if (!line) return card({ kind: "entry" }, entryForm(event, live));
  const correct = () => askForName(event, line.name, (name) => live.change("PATCH", "/entrants", { name }));
  const named = event.acts.some(({ kind, player }) => kind === "rename" && player === line.player);
  return card(
    { kind: "entry" },
    entered(event, line, live),
    !named && !event.group && button(t("event.correctName"), correct, { kind: "link" }),
  );
}
