// The runs that are held for review.

import { linkTo } from "../../address.js";
import { h, part } from "../../draw/dom.js";
import { games } from "../../games/registry.js";
import { resource } from "../../resource.js";
import { textOf, timeText, tOr } from "../../text.js";
import { actions } from "../../ui/layout.js";
import { errorScreen } from "../../ui/pages.js";
import { replayViewer } from "../replay/viewer.js";
import { banButton } from "./bans.js";
import { actButton, askingButton } from "./controls.js";
import { asOperator } from "./session.js";

const t = textOf("admin", "records");

/** @param {wire.ModerationHeldRun} run */
const reasons = ({ doubts }) =>
  h("p", { class: "aside" }, doubts.map((doubt) => tOr(`admin.doubt.${doubt}`, doubt)).join(" · "));

/** @param {admin.Session} session @param {wire.ModerationHeldRun} run */
export const heldRow = (session, run) =>
  h(
    "li",
    {},
    h(
      "p",
      {},
      h(
        "a",
        linkTo(`admin/${run.result}`),
        h("bdi", {}, run.name),
        ` · ${games[run.game].describeCategory(run.category)} · ${timeText(run.timeMs)}`,
      ),
    ),
    reasons(run),
    actions(
      actButton(session, { kind: "approve", target: run.result }),
      askingButton(session, { kind: "removeResult", target: run.result }, run.name),
      banButton(session, run),
    ),
  );

/**
 * A held run's replay. It has a route of the operator's own, since a daily try's is closed to others until its day is over.
 *
 * @type {Part<{ all: wire.Overview, result: string, search: string }>}
 */
export const heldReplay = part((props) => {
  /** @type {Resource<wire.HeldReplay>} */
  const held = resource(() => `api/admin/held/${encodeURIComponent(props().result)}`, asOperator);
  return () => {
    if (held.error) return errorScreen(held.error);
    const run = props().all.held.find(({ result }) => result === props().result);
    const offer = [run && reasons(run), h("p", { class: "links" }, h("a", linkTo("admin"), t("admin.held")))];
    return held.value && replayViewer({ ...held.value, search: props().search, offer });
  };
});
