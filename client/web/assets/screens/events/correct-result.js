// The organiser's way to correct a race's result, or to have it played again.

import { h } from "../../draw/dom.js";
import { signal } from "../../draw/signal.js";
import { errorText } from "../../error-text.js";
import { textOf } from "../../text.js";
import { button } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { menu } from "../../ui/menu.js";

const t = textOf("events");

/**
 * @param {wire.Pairing} pairing
 * @param {(player: string) => string} nameOf
 * @param {events.HeatStyle} style
 * @param {events.Live} live
 */
export function correctButton({ number, round, players, places, may = [] }, nameOf, style, live) {
  if (!may.includes("correct")) return false;

  function amend() {
    const ranks = Object.fromEntries(
      players.map((player) => [player, places?.find((place) => place.player === player)?.rank ?? 0]),
    );
    let changed = false;
    const refusal = signal(/** @type {unknown} */ (undefined));
    /** @param {object} act @param {() => void} done */
    const send = (act, done) => live.change("POST", "/acts", { ...act, pairing: number }).then(done, refusal.set);
    /** @param {() => void} done */
    const view = (done) => [
      players.map((player) =>
        menu(nameOf(player), style.ranks(players.length), ranks[player], (rank) => {
          ranks[player] = rank;
          changed = true;
        }),
      ),
      h("p", { class: "aside" }, !places && `${t("event.amend.ends")} `, t("event.amend.why")),
      h("p", { role: "alert" }, Boolean(refusal.get()) && errorText(refusal.get())),
      may.includes("replay") && button(t("event.replay"), () => send({ kind: "replay" }, done), { icon: "again" }),
    ];
    openDialog(style.roundName(round), view, {
      dismissal: t("confirm.cancel"),
      accept: (done) =>
        button(t("event.save"), () => (changed ? send({ kind: "correct", ranks }, done) : done()), { kind: "primary" }),
    });
  }

  return button(t("event.amend"), amend, { kind: "link" });
}
