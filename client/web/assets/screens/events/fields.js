// The fields that more than one format, or more than one screen, has.

import { h } from "../../draw/dom.js";
import { textOf } from "../../text.js";
import { choice, field } from "../../ui/controls.js";
import { menu } from "../../ui/menu.js";
import { showError } from "../../ui/toast.js";

const t = textOf("events", "party", "round");

export const [SECOND, MINUTE, DAY] = [1000, 60_000, 86_400_000];

/** A field for an instant in the viewer's own time zone. @param {string} label @param {number} instant @param {(instant: number) => unknown} change */
export function instantField(label, instant, change) {
  const local = new Date(instant - new Date(instant).getTimezoneOffset() * MINUTE).toISOString().slice(0, 16);
  let taken = local;
  /** It is taken on Enter or on leaving the field: half way through typing it may be a date that is not meant. @param {{ target: HTMLInputElement }} event */
  async function take({ target }) {
    if (!target.value || target.value === taken) return;
    taken = target.value;
    try {
      await change(new Date(taken).getTime());
    } catch (refusal) {
      target.value = taken = local; // or it would stand there as if it had been saved
      showError(refusal);
    }
  }
  /** @param {KeyboardEvent & { target: HTMLInputElement }} event */
  const onkeydown = (event) => event.key === "Enter" && take(event);
  const attributes = { type: "datetime-local", value: local, required: true };
  return field(label, h("input", { ...attributes, onblur: take, onkeydown }));
}

/** @param {number} ms */
const spanText = (ms) =>
  ms < MINUTE ? t("time.seconds", { seconds: ms / SECOND }) : t("time.minutes", { minutes: ms / MINUTE });

/** @param {string} label @param {events.Draft} draft @param {"timeLimitMs" | "breakMs" | "waitMs"} key @param {number[]} spans */
export const spanChoice = (label, draft, key, spans) =>
  choice(
    label,
    spans.map((ms) => [ms, spanText(ms)]),
    draft[key],
    (ms) => (draft[key] = ms),
  );

/** @param {string} label @param {events.Draft} draft @param {keyof events.Draft} key @param {[number, string][]} values */
export const numberMenu = (label, draft, key, values) => menu(label, values, draft[key], (n) => (draft[key] = n));
