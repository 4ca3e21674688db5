// The reports and the held runs that wait for the operator's decision.

import { linkTo } from "../../address.js";
import { each, h } from "../../draw/dom.js";
import { dateText, isolated, textOf, tOr } from "../../text.js";
import { button } from "../../ui/controls.js";
import { actions } from "../../ui/layout.js";
import { banButton } from "./bans.js";
import { actButton, askAndAct, askingButton, listCard } from "./controls.js";
import { heldRow } from "./held-runs.js";

const t = textOf("admin", "records");

/** The buttons that remove a reported result, or only the reported run if others raced in it. @param {admin.Session} session @param {wire.ModerationReport} about */
function removals(session, { id: report, player, name = "", result = "", done = [] }) {
  const racers = session.now.all?.racers[result] ?? 0;
  const whole = { kind: "removeResult", target: result, report };
  const runIsGone = done.includes("removeRun");
  if (racers < 2) return racers === 1 && !runIsGone && askingButton(session, whole, name);
  /** @param {wire.ModerationAct} act @param {string} label @param {string} effect */
  const asking = (act, label, effect) => button(label, () => askAndAct(session, act, name, { label, effect }));
  const run = { kind: "removeRun", target: `${result}/${player}`, report };
  return [
    !runIsGone && asking(run, t("admin.removeRun"), t("admin.removeRun.why", { name: isolated(name) })),
    asking(whole, t("admin.removeRace"), t("admin.removeRace.why", { racers })),
  ];
}

/** @param {admin.Session} session @param {wire.ModerationReport} about */
function reportRow(session, about) {
  const { id: report, kind, player, name = "", text, room, event, group, result, at, count, done = [] } = about;
  /** @param {string} kind @param {string} [target] */
  const asking = (kind, target) =>
    Boolean(target) && !done.includes(kind) && askingButton(session, { kind, target, report }, name);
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
    actions(
      button(t(dealtWith ? "admin.closeReport" : "admin.dismiss"), () =>
        session.act({ kind: "dismiss", target: report }),
      ),
      kind === "name" && !done.includes("blockName") && actButton(session, { kind: "blockName", target: name, report }),
      kind === "chat" && asking("removeChat", `${room}/${player}`),
      !done.includes("removeEvent") && [asking("blankEvent", event), asking("removeEvent", event)],
      asking("removeGroup", group),
      !event && !group && asking("blankName", player),
      result && removals(session, about),
      banButton(session, event || group ? { player, name: t("admin.organiser") } : about, report),
    ),
  );
}

/** @param {admin.Session} session @param {wire.Overview} all */
export function moderationCards(session, { reports, held }) {
  return [
    listCard(
      t("admin.reports"),
      each(reports, "id", (report) => reportRow(session, report)),
    ),
    listCard(
      t("admin.held"),
      each(held, "result", (run) => heldRow(session, run)),
    ),
  ];
}
