// The organiser's way to correct a race's result, or to have it played again.

import { h } from "../../draw/dom.js";
import { textOf } from "../../text.js";
import { button, menu } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { namesIn, roundName } from "./words.js";

const t = textOf("events");

/** @param {wire.Event} event @param {wire.Pairing} pairing @param {import("./live.js").Live} live */
export function amendButton(event, { number, round, players, places }, live) {
  const [open, latest] = [event.format === "open", round === event.round];
  if (!event.key || (!open && players.length < 2) || (event.format === "knockout" && !latest)) return false;

  function amend() {
    const ranks = Object.fromEntries(
      players.map((player) => [player, places?.find((place) => place.player === player)?.rank ?? 0]),
    );
    /** @type {[string, string][]} */
    const values = open
      ? [
          ["1", t("event.solved")],
          ["0", t("event.unsolved")],
        ]
      : [
          ...players.map((_, i) => /** @type {[string, string]} */ ([String(i + 1), t("event.rank", { rank: i + 1 })])),
          ["0", t("event.forfeit")],
        ];
    /** @param {object} act @param {() => void} done */
    const send = (act, done) => live.post("/acts", { ...act, pairing: number }).then(done);
    /** @param {() => void} done */
    const view = (done) => [
      players.map((player) =>
        menu(namesIn(event)(player), values, String(ranks[player]), (rank) => (ranks[player] = +rank)),
      ),
      h("p", { class: "aside" }, t("event.amend.why")),
      (open ? event.state === "running" : latest) &&
        button(t("event.replay"), () => send({ kind: "replay" }, done), { icon: "again" }),
    ];
    openDialog(roundName(event, round), view, {
      dismissal: t("confirm.cancel"),
      accept: (done) => button(t("event.save"), () => send({ kind: "correct", ranks }, done), { kind: "primary" }),
    });
  }

  return button(t("event.amend"), amend, { kind: "link" });
}
