// The lists and buttons that the admin page's cards are made of.

import { h } from "../../draw/dom.js";
import { isolated, textOf, tOr } from "../../text.js";
import { button, fieldWithButton } from "../../ui/controls.js";
import { confirmed } from "../../ui/dialog.js";
import { card } from "../../ui/layout.js";

const t = textOf("admin");

/** @param {string} title @param {Child[]} rows @param {Child} [foot] */
export const listCard = (title, rows, foot) =>
  card(
    {},
    h("h2", { tabindex: -1 }, title),
    rows.length > 0 ? h("ul", { class: "cases" }, rows) : h("p", { class: "aside" }, t("admin.none")),
    foot,
  );

/** A field for acting on something that is in no list. @param {string} label @param {string} action @param {(target: string) => Promise<unknown>} act */
export function targetEntry(label, action, act) {
  /** @param {HTMLInputElement} input */
  async function submit(input) {
    if (input.reportValidity() && (await act(input.value.trim())) !== false) input.value = "";
  }
  return fieldWithButton({ label, action, attributes: { type: "text", required: true, dir: "ltr" }, submit });
}

/** @param {admin.Session} session @param {wire.ModerationAct} act */
export const actButton = (session, act) => button(tOr(`admin.${act.kind}`, act.kind), () => session.act(act));

/**
 * For what cannot be undone. It gives false if the operator thinks again.
 *
 * @param {admin.Session} session
 * @param {wire.ModerationAct} act
 * @param {string} subject
 * @param {{ label?: string, effect?: string }} [words] in place of the usual ones
 */
export async function askAndAct(session, act, subject, words = {}) {
  const { label = tOr(`admin.${act.kind}`, act.kind), effect = t("admin.sure", { subject: isolated(subject) }) } =
    words;
  const view = () => h("p", {}, effect);
  return (await confirmed(label, label, { no: t("confirm.cancel"), view })) && session.act(act);
}

/** @param {admin.Session} session @param {wire.ModerationAct} act @param {string} subject */
export const askingButton = (session, act, subject) =>
  button(tOr(`admin.${act.kind}`, act.kind), () => askAndAct(session, act, subject));
