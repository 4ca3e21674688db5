// How a player reports something to the operator.

import { authHeader, fetchOK } from "../address.js";
import { h } from "../draw/dom.js";
import { signal } from "../draw/signal.js";
import { connection } from "../socket.js";
import { isolated, textOf } from "../text.js";
import { button } from "./controls.js";
import { openDialog } from "./dialog.js";
import { actions } from "./layout.js";
import { menu } from "./menu.js";

/** The "party" section also has the texts for the server's refusals of a report. */
const t = textOf("party");

/** @typedef {[label: string, report: wire.Complaint]} Subject */

/** @param {Subject[]} subjects */
function openReport(subjects) {
  const [chosen, sent] = [signal(0), signal(false)];
  async function send() {
    const headers = { ...authHeader(connection.token), "Content-Type": "application/json" };
    await fetchOK("api/reports", { method: "POST", headers, body: JSON.stringify(subjects[chosen.get()][1]) });
    sent.set(true);
  }
  /** @param {number} index */
  function choose(index) {
    chosen.set(index);
    sent.set(false);
  }
  const view = () => [
    menu(
      t("flagged.what"),
      subjects.map(([label], i) => [i, label]),
      chosen.get(),
      choose,
    ),
    h("p", { class: "aside", role: "status" }, t(sent.get() ? "flagged.sent" : "flagged.why")),
  ];
  openDialog(t("flagged.title"), view, {
    accept: () => !sent.get() && button(t("flagged.send"), send, { kind: "primary" }),
  });
}

/** The button that opens the dialog, or nothing if there is nothing to report. @param {Subject[]} subjects */
export const reportButton = (subjects) =>
  subjects.length > 0 && actions(button(t("flagged.title"), () => openReport(subjects), { kind: "quiet" }));

/** @param {string} name @param {Omit<wire.Complaint, "kind">} whose @returns {Subject} */
export const nameSubject = (name, whose) => [t("flagged.name", { name: isolated(name) }), { kind: "name", ...whose }];

/** What others have said in a room, the latest first, and their names. @param {wire.Room} room @returns {Subject[]} */
export function roomSubjects({ code, chat = [], members }) {
  const isOther = (/** @type {{ player: string }} */ { player }) => player !== connection.player;
  /** @type {Subject[]} */
  const lines = chat
    .filter(isOther)
    .map(({ player, name, text, at }) => [
      `${isolated(name)}: ${text.replace(/^(.{60}).+/u, "$1…")}`,
      { kind: "chat", room: code, player, at },
    ]);
  const people = members.filter((member) => isOther(member) && !member.strength);
  return [...lines.reverse(), ...people.map(({ name, player }) => nameSubject(name, { room: code, player }))];
}

/** @param {wire.Result} result @returns {Subject[]} */
export const runSubjects = ({ result, standings }) =>
  standings
    .filter(({ player, ghost, erased }) => player !== connection.player && !ghost && !erased)
    .map(({ player, name }) => [t("flagged.run", { name: isolated(name) }), { kind: "result", result, player }]);
