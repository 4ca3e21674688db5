// What an organiser can do, and the list of what they have done.

import { go } from "../../address.js";
import { h, part } from "../../draw/dom.js";
import { signal } from "../../draw/signal.js";
import { dateText, isolated, textOf, tOr } from "../../text.js";
import { button, toggle } from "../../ui/controls.js";
import { confirmed } from "../../ui/dialog.js";
import { actions, card, fields, folded } from "../../ui/layout.js";
import { menu } from "../../ui/menu.js";
import { copyField, sharedURL } from "../../ui/share.js";
import { openEventForm } from "./create.js";
import { instantField } from "./fields.js";
import { formatOf } from "./formats.js";
import { namesIn } from "./labels.js";
import { askForName } from "./rename.js";

const t = textOf("events", "party");

/** @param {string} question @param {string} yes */
const isSure = (question, yes) => confirmed(question, yes, { no: t("confirm.cancel") });

/** @type {Part<{ event: wire.Event, live: events.Live }>} */
export const organiserCard = part((props) => {
  const { live } = props();
  const chosen = signal("");
  /** @param {string} kind @param {object} [fields] */
  const act = (kind, fields) => live.change("POST", "/acts", { kind, ...fields });
  /** @param {string} kind */
  const may = (kind) => Boolean(props().event.may?.includes(kind));

  /** @param {wire.Event} event */
  function steering({ state, paused, nextAt }) {
    if (state === "waiting") {
      const tooFew = !may("start") && !may("deadline"); // a deadline that has passed is named by the refusal
      return [
        button(t("event.start"), () => act("start"), { kind: "primary", disabled: tooFew }),
        tooFew && h("p", { class: "aside" }, t("reason.too_few_entrants")),
      ];
    }
    const gathering = !nextAt;
    return (
      may(paused ? "resume" : "pause") &&
      actions(
        button(t(paused ? "event.resume" : "event.pause"), () => act(paused ? "resume" : "pause"), {
          icon: paused ? "play" : "pause",
        }),
        may("next") && button(t(gathering ? "event.startNow" : "event.next"), () => act("next")),
      )
    );
  }

  /** @param {wire.Event} event */
  function judging(event) {
    const line = event.standings.find(({ player }) => player === chosen.get());
    const [nameOf, back] = [namesIn(event), line?.status === "disqualified"];
    const label = t(event.state === "waiting" ? "event.remove" : back ? "event.reinstate" : "event.disqualify");
    async function judge() {
      const player = line?.player ?? "";
      if (back) await act("reinstate", { player });
      else if (await isSure(`${label} · ${nameOf(player)}`, label)) await act("disqualify", { player });
    }
    const rename = () => line && askForName(event, line.name, (name) => act("rename", { player: line.player, name }));
    // Two pupils may have given the same name, and never have the same made-up one.
    const all = event.standings.map(
      ({ player, alias }) => /** @type {[string, string]} */ ([player, nameOf(player) + (alias ? ` · ${alias}` : "")]),
    );
    return (
      all.length > 0 && [
        menu(
          t("event.entrant"),
          [["", "–"], ...all.sort(([, a], [, b]) => a.localeCompare(b))],
          line?.player ?? "",
          chosen.set,
        ),
        actions(
          !event.group && button(t("member.rename"), rename, { disabled: !line?.name }),
          button(label, judge, { disabled: !line }),
        ),
        line &&
          may("moreTime") &&
          toggle(t("event.moreTime"), Boolean(line.moreTime), (on) =>
            act(on ? "moreTime" : "usualTime", { player: line.player }),
          ),
      ]
    );
  }

  const end = async () => (await isSure(t("event.end.sure"), t("event.end"))) && act("end");

  async function remove() {
    if (!(await isSure(t("event.delete.sure"), t("event.delete")))) return;
    const { group } = props().event;
    await live.change("DELETE", "");
    go(group ? `g/${group}` : "events", "replaceState");
  }

  return () => {
    const { event } = props();
    const { id, key, closed, deadline = 0 } = event;
    return card(
      { title: t("event.organiser"), kind: "organiser" },
      steering(event),
      event.state === "waiting" && button(t("event.edit"), () => openEventForm({ edit: event }), { icon: "pen" }),
      event.state === "over" &&
        formatOf(event).form &&
        button(t("event.again"), () => openEventForm({ again: event }), { icon: "again" }),
      may("deadline") && instantField(t("event.deadline"), deadline, (next) => act("deadline", { deadline: next })),
      folded(
        t("event.more"),
        fields(
          !event.group && [
            copyField({ label: t("event.key"), text: sharedURL(`events/${id}#${key}`), secret: true }),
            h("p", { class: "aside" }, t("event.key.why")),
          ],
          may(closed ? "open" : "close") &&
            toggle(t("event.close"), Boolean(closed), (on) => act(on ? "close" : "open")),
          may("rollCall") && button(t("event.rollCall"), () => act("rollCall")),
          judging(event),
          actions(may("end") && button(t("event.end"), end), button(t("event.delete"), remove, { kind: "dangerous" })),
        ),
      ),
    );
  };
});

/** @param {wire.Event} event */
export function actsCard(event) {
  const nameOf = namesIn(event);
  const rows = [...event.acts].reverse().map(({ kind, at = 0, player, round }) => {
    const about = [round && formatOf(event).roundName(event, round), player && isolated(nameOf(player))]
      .filter(Boolean)
      .join(", ");
    return h(
      "li",
      {},
      h("div", {}, tOr(`event.act.${kind}`, kind), about && ` · ${about}`),
      h("small", {}, dateText(at)),
    );
  });
  return rows.length > 0 && card({ title: t("event.acts"), kind: "acts" }, h("ol", { class: "rows" }, rows));
}
