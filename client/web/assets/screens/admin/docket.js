// What waits for the operator's decision, and the bans.

import { linkTo } from "../../address.js";
import { each, h } from "../../draw/dom.js";
import { signal } from "../../draw/signal.js";
import { games } from "../../games/games.js";
import { dateText, isolated, textOf, timeText, tOr } from "../../text.js";
import { button, entry, toggle } from "../../ui/controls.js";
import { confirmed, openDialog } from "../../ui/dialog.js";

const t = textOf("admin", "records");

const BAR_HOURS = 24;

/** @param {string} title @param {Child[]} rows @param {Child} [foot] */
export const listCard = (title, rows, foot) =>
  h(
    "section",
    { class: "card" },
    h("h2", {}, title),
    rows.length > 0 ? h("ul", { class: "cases" }, rows) : h("p", { class: "aside" }, t("admin.none")),
    foot,
  );

/** A field for acting on something that is in no list. @param {string} label @param {string} action @param {(target: string) => Promise<unknown>} act */
export function targetEntry(label, action, act) {
  /** @param {HTMLInputElement} input */
  async function submit(input) {
    if (input.reportValidity() && (await act(input.value.trim())) !== false) input.value = "";
  }
  return entry({ label, action, attributes: { type: "text", required: true, dir: "ltr" }, submit });
}

/** @param {admin.Desk} desk @param {admin.Act} act */
export const actButton = (desk, act) => button(tOr(`admin.${act.kind}`, act.kind), () => desk.act(act));

/** For what cannot be undone. It gives false if the operator thinks again. @param {admin.Desk} desk @param {admin.Act} act @param {string} subject */
export const askAndAct = async (desk, act, subject) =>
  (await confirmed(t("admin.sure", { subject: isolated(subject) }), tOr(`admin.${act.kind}`, act.kind))) &&
  desk.act(act);

/** @param {admin.Desk} desk @param {admin.Act} act @param {string} subject */
export const askingButton = (desk, act, subject) =>
  button(tOr(`admin.${act.kind}`, act.kind), () => askAndAct(desk, act, subject));

/** @typedef {{ player?: string, name?: string }} Who */

/** @param {admin.Desk} desk @param {Who} who @param {string} [report] */
async function askAndBan(desk, { player, name }, report) {
  const barring = signal(false);
  const view = () => [h("p", {}, t("admin.ban.why")), toggle(t("admin.ban.address"), barring.get(), barring.set)];
  const sure = await openDialog(name || t("admin.ban"), view, {
    accept: (done) => button(t("admin.ban"), done, { kind: "primary" }),
  });
  return Boolean(sure) && desk.act({ kind: "ban", target: player, report, hours: barring.get() ? BAR_HOURS : 0 });
}

/** @param {admin.Desk} desk @param {Who} who @param {string} [report] */
const banButton = (desk, who, report) =>
  Boolean(who.player) && button(t("admin.ban"), () => askAndBan(desk, who, report));

/** @param {admin.Desk} desk @param {admin.Report} about */
function reportRow(desk, about) {
  const { id: report, kind, player, name = "", text, room, event, result, at, count, done = [] } = about;
  /** @param {string} kind @param {string} [target] */
  const asking = (kind, target) =>
    Boolean(target) && !done.includes(kind) && askingButton(desk, { kind, target, report }, name);
  const dealtWith = done.map((kind) => tOr(`admin.${kind}`, kind)).join(" · ");
  const path = (result && `results/${result}`) || (event && `events/${event}`) || `players/${player}`;
  return h(
    "li",
    {},
    h(
      "p",
      {},
      h("span", { class: "badge" }, tOr(`admin.kind.${kind}`, kind)),
      " ",
      h("a", linkTo(path), h("bdi", {}, name || t("player.unknown"))),
    ),
    text && h("blockquote", { dir: "auto" }, text),
    h("p", { class: "aside" }, `${dateText(at)} · ${t("admin.count", { count })}`),
    h("p", { role: "status" }, dealtWith && t("admin.done", { acts: dealtWith })),
    h(
      "p",
      { class: "actions" },
      button(t(dealtWith ? "admin.closeReport" : "admin.dismiss"), () => desk.act({ kind: "dismiss", target: report })),
      kind === "name" && !done.includes("blockName") && actButton(desk, { kind: "blockName", target: name, report }),
      kind === "chat" && asking("removeChat", `${room}/${player}`),
      !done.includes("removeEvent") && [asking("blankEvent", event), asking("removeEvent", event)],
      !event && asking("blankName", player),
      asking("removeResult", result),
      !done.includes("ban") && banButton(desk, event ? { player, name: t("admin.organiser") } : about, report),
    ),
  );
}

/** @param {admin.Desk} desk @param {admin.HeldRun} run */
const heldRow = (desk, run) =>
  h(
    "li",
    {},
    h(
      "p",
      {},
      h(
        "a",
        linkTo(`results/${run.result}`),
        h("bdi", {}, run.name),
        ` · ${games[run.game].describeCategory(run.category)} · ${timeText(run.timeMs)}`,
      ),
    ),
    h("p", { class: "aside" }, run.doubts.map((doubt) => tOr(`admin.doubt.${doubt}`, doubt)).join(" · ")),
    h(
      "p",
      { class: "actions" },
      actButton(desk, { kind: "approve", target: run.result }),
      askingButton(desk, { kind: "removeResult", target: run.result }, run.name),
      banButton(desk, run),
    ),
  );

/** @param {admin.Desk} desk @param {admin.Overview} all */
export function docketCards(desk, { reports, held, bans, names }) {
  /** @param {admin.Ban} ban */
  const banRow = ({ player, at }) =>
    h(
      "li",
      {},
      h("p", {}, h("bdi", {}, names[player] || player), ` · ${dateText(at)}`),
      h("p", { class: "actions" }, actButton(desk, { kind: "unban", target: player })),
    );
  return [
    listCard(
      t("admin.reports"),
      each(
        reports,
        ({ id }) => id,
        (report) => reportRow(desk, report),
      ),
    ),
    listCard(
      t("admin.held"),
      each(
        held,
        ({ result }) => result,
        (run) => heldRow(desk, run),
      ),
    ),
    listCard(
      t("admin.bans"),
      each(bans, ({ player }) => player, banRow),
      targetEntry(t("admin.ban.whom"), t("admin.ban"), (player) => askAndBan(desk, { player })),
    ),
  ];
}
