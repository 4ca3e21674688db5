import { linkTo } from "../../address.js";
import { h, part } from "../../draw/dom.js";
import { dateText, isolated, textOf, tOr } from "../../text.js";
import { button } from "../../ui/controls.js";
import { actions, card, noticeCard, page, stack } from "../../ui/layout.js";
import { errorLine, errorScreen, homeLink } from "../../ui/pages.js";
import { bansCard, playerLink } from "./bans.js";
import { listCard } from "./controls.js";
import { faultsCard } from "./faults.js";
import { heldReplay } from "./held-runs.js";
import { moderationCards } from "./moderation-queue.js";
import { nodeCards } from "./nodes.js";
import { openSession } from "./session.js";
import { setupCard } from "./setup.js";
import { siteCard } from "./site.js";
import "./admin.css";

const t = textOf("admin");

/** What an act was done to, as a link where that still has a page. @param {wire.Overview} all @param {wire.ModerationEntry} entry */
function subjectOf(all, { kind, target = "" }) {
  const id = target.slice(target.lastIndexOf("/") + 1);
  if (["ban", "unban", "blankName", "removeChat", "removeRun"].includes(kind)) return playerLink(all, id);
  const path = { approve: "results", blankEvent: "events" }[kind];
  return path ? h("a", linkTo(`${path}/${id}`), h("code", {}, id)) : h("bdi", {}, target);
}

/** @param {wire.Overview} all @param {wire.ModerationEntry} entry */
function logRow(all, entry) {
  const { at, by, kind, target } = entry;
  const who = by === "command line" ? t("admin.by.command") : t("admin.by.signIn", { id: isolated(by) });
  return h(
    "li",
    {},
    h("p", {}, tOr(`admin.${kind}`, kind), target && [" · ", subjectOf(all, entry)]),
    h("p", { class: "aside" }, `${dateText(at)} · ${who}`),
  );
}

/** The operator's page. @type {Part<Route>} */
export const screen = part((props) => {
  const session = openSession(() => props().hash);
  return () => {
    const { all, error, signedOut, linkSpent } = session.now;
    const title = t("admin.title");
    if (signedOut)
      return noticeCard(
        title,
        linkSpent && h("p", {}, t("admin.linkSpent")),
        h("p", {}, t("admin.signedOut")),
        h("code", { dir: "ltr" }, "flagrace admin"),
        homeLink(),
      );
    if (!all) return error && errorScreen(error);
    if (props().id) return heldReplay({ all, result: props().id, search: props().search });
    const head = card(
      { title, heading: "h1" },
      error && errorLine(error),
      h("p", { class: "aside" }, t("admin.until", { time: dateText(all.signIn.until) })),
      actions(button(t("admin.revoke"), () => session.act({ kind: "revoke", target: all.signIn.id }))),
    );
    // What players are waiting for comes first.
    const [setup, isQuiet] = [setupCard(all), all.reports.length + all.held.length === 0];
    return page(
      "columns admin",
      stack(
        head,
        faultsCard(session, all.nodes),
        isQuiet && setup,
        moderationCards(session, all),
        bansCard(session, all),
      ),
      stack(
        !isQuiet && setup,
        nodeCards(session, all.nodes),
        siteCard({ session, settings: all.settings }),
        listCard(
          t("admin.log"),
          all.log.map((entry) => logRow(all, entry)),
        ),
      ),
    );
  };
});
