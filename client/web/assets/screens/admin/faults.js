// The work that has failed on any node since it started.

import { each, h } from "../../draw/dom.js";
import { dateText, textOf, tOr } from "../../text.js";
import { button } from "../../ui/controls.js";
import { actions } from "../../ui/layout.js";
import { askingButton, listCard } from "./controls.js";

const t = textOf("admin");

/** The act that deletes what is set aside. Of the jobs, only one that follows from an act can be, and its name has a slash. @param {wire.SuperviseFault} fault */
const removalOf = ({ kind, id = "" }) =>
  ({ room: "closeRoom", event: "removeEvent", job: id.includes("/") && "removeJob" })[kind];

/** @param {admin.Session} session @param {wire.SuperviseFault & { node: string }} fault */
function faultRow(session, fault) {
  const { kind, id = "", cause, at, count, setAside, node } = fault;
  const removal = setAside && removalOf(fault);
  const retry = () => session.act({ kind: "retry", target: `${kind}/${id}` });
  return h(
    "li",
    {},
    h(
      "p",
      {},
      h("span", { class: "badge" }, tOr(`admin.work.${kind}`, kind)),
      " ",
      id && [h("code", { dir: "ltr" }, id), " "],
      setAside && h("strong", {}, t("admin.setAside")),
    ),
    h("blockquote", { lang: "en", dir: "ltr" }, cause),
    h("p", { class: "aside" }, `${dateText(at)} · ${t("admin.failures", { count })} · `, h("bdi", {}, node)),
    actions(
      !(setAside && kind === "room") && button(t(setAside ? "admin.retry" : "admin.dismiss"), retry),
      removal && askingButton(session, { kind: removal, target: id }, id),
    ),
  );
}

/** There is no card while there is no fault. @param {admin.Session} session @param {wire.NodesState[]} nodes */
export function faultsCard(session, nodes) {
  const faults = nodes.flatMap(({ name, faults }) => (faults ?? []).map((fault) => ({ ...fault, node: name })));
  const rows = each(
    faults,
    ({ node, kind, id }) => `${node} ${kind} ${id}`,
    (fault) => faultRow(session, fault),
  );
  return faults.length > 0 && listCard(t("admin.faults"), rows, h("p", { class: "aside" }, t("admin.faults.why")));
}
