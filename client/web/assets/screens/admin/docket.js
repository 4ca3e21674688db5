// What waits for the operator's decision.

import { linkTo } from "../../address.js";
import { each, h } from "../../draw/dom.js";
import { games } from "../../games/games.js";
import { dateText, textOf, timeText, tOr } from "../../text.js";
import { button } from "../../ui/controls.js";
import { banButton } from "./bans.js";
import { actButton, askingButton, listCard } from "./controls.js";

const t = textOf("admin", "records");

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
      banButton(desk, event ? { player, name: t("admin.organiser") } : about, report),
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
export function docketCards(desk, { reports, held }) {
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
  ];
}
