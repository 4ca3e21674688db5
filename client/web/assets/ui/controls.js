import { h, setText } from "../dom.js";
import { t } from "../text.js";
import { icon } from "./icon.js";
import { complain } from "./toast.js";

/**
 * A button that ignores clicks while its action is under way, and shows the action's error.
 *
 * @param {string} label
 * @param {() => unknown} action
 * @param {{ kind?: string, icon?: Parameters<typeof icon>[0], key?: string }} [options]
 *   a kind of "bare" shows the icon alone, and "tight" does so on a phone
 */
export function button(label, action, options = {}) {
  const el = h(
    "button",
    { type: "button", class: `button ${options.kind ?? ""}`, "data-key": options.key ?? label, onclick },
    options.icon && icon(options.icon),
    h("span", { class: "label" }, label),
  );
  if (/bare|tight/.test(options.kind ?? "")) el.title = label;
  async function onclick() {
    if (el.hasAttribute("data-busy")) return;
    el.toggleAttribute("data-busy", true);
    try {
      await action();
    } catch (error) {
      complain(error);
    }
    el.toggleAttribute("data-busy", false);
  }
  return el;
}

let groups = 0;

/**
 * One of a few values, as a row of radio buttons.
 *
 * @template {string | number} Value
 * @param {string} label
 * @param {[value: Value, text: string][]} values
 * @param {Value | undefined} current
 * @param {(value: Value) => void} change
 */
export function choice(label, values, current, change) {
  const name = `choice-${++groups}`;
  const options = values.map(([value, text]) =>
    h(
      "label",
      {},
      h("input", {
        type: "radio",
        name,
        checked: value === current,
        "data-key": `${label} ${value}`,
        onchange: () => change(value),
      }),
      h("span", {}, text),
    ),
  );
  return h("fieldset", { class: "choice" }, h("legend", {}, label), h("div", {}, options));
}

/**
 * One of many values, as a menu.
 *
 * @param {string} label
 * @param {[value: string, text: string][]} values
 * @param {string} current
 * @param {(value: string) => void} change
 */
export function menu(label, values, current, change) {
  const options = values.map(([value, text]) => h("option", { value, selected: value === current }, text));
  const select = h("select", {}, options);
  select.addEventListener("change", () => change(select.value));
  return h("label", { class: "field" }, h("span", {}, label), select);
}

/**
 * @param {string} label
 * @param {boolean} on
 * @param {(on: boolean) => void} change
 */
export function toggle(label, on, change) {
  const input = h("input", { type: "checkbox", role: "switch", checked: on, "data-key": label });
  input.addEventListener("change", () => change(input.checked));
  return h("label", { class: "toggle" }, input, label);
}

/**
 * A link or a line in a field, with a button that copies it.
 *
 * @param {string} label
 * @param {string} url
 */
export function copyField(label, url) {
  const input = h("input", { readonly: true, value: url, dir: "ltr" });
  input.addEventListener("focus", () => input.select());
  const outcome = h("span", { class: "outcome", role: "status" });
  async function copy() {
    // Plain HTTP has no clipboard API. The older way may fail too, and says so.
    const copied = await Promise.resolve()
      .then(() => navigator.clipboard.writeText(url))
      .then(
        () => true,
        () => {
          input.select();
          return document.execCommand("copy");
        },
      );
    setText(outcome, t(copied ? "copy.done" : "copy.failed"));
    setTimeout(() => setText(outcome, ""), 4000);
  }
  return h(
    "div",
    { class: "field-row" },
    h("label", { class: "field" }, h("span", {}, label), input),
    button(t("copy.button"), copy, { icon: "copy", key: label }),
    outcome,
  );
}

/**
 * Shows a dialog until it is closed, and then returns whether that was by `close`.
 *
 * @param {string} title
 * @param {(close: () => void, dismiss: HTMLElement) => import("../dom.js").Child[]} build
 *   may place the dismiss button; otherwise it comes last
 * @param {string} [dismissal]
 * @returns {Promise<boolean>}
 */
export function openDialog(title, build, dismissal = t("dialog.close")) {
  const dialog = h("dialog", { class: "card", "aria-label": title }, h("h2", {}, h("bdi", {}, title)));
  const dismiss = button(dismissal, () => dialog.close());
  dialog.append(
    h(
      "div",
      { class: "fields" },
      build(() => dialog.close("done"), dismiss),
    ),
  );
  if (!dialog.contains(dismiss)) dialog.append(dismiss);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "done");
    });
  });
}

/**
 * Asks before something that cannot be undone.
 *
 * @param {string} question
 * @param {string} yes
 * @param {string} [no]
 */
export const confirmed = (question, yes, no = t("confirm.no")) =>
  openDialog(
    question,
    (close, dismiss) => [h("div", { class: "actions" }, dismiss, button(yes, close, { kind: "primary" }))],
    no,
  );
