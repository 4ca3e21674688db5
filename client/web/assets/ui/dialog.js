import { h, mount } from "../draw/dom.js";
import { dispose, effect, onDispose, within } from "../draw/signal.js";
import { addSheet, sheets } from "../history.js";
import { t } from "../text.js";
import { button } from "./controls.js";
import { icon } from "./icon.js";
import { actions, fields } from "./layout.js";
import { toasts } from "./toast.js";

/**
 * Shows a dialog, which on a phone is a sheet, until it is closed, Back is pressed, or the control that opened it goes.
 *
 * @param {string | (() => string)} title a function, if the language can change meanwhile
 * @param {(done: () => void) => Child} view
 * @param {object} [options]
 * @param {string} [options.dismissal]
 * @param {(done: () => void) => Child} [options.accept] a button to stand beside the one that dismisses
 * @param {() => boolean} [options.lasts] closes it on becoming false
 * @param {boolean} [options.large] has it fill most of the screen
 * @param {boolean} [options.typing] gives the focus to its first field
 * @returns {Promise<boolean>} whether it was closed by `done`
 */
export function openDialog(title, view, { dismissal, accept, lasts, large, typing } = {}) {
  return new Promise((resolve) => {
    const scope = new Set();
    let accepted = false;
    const dismiss = addSheet(() => {
      withdraw();
      dialog.close(); // gives the focus back
      dispose(scope);
      resolve(accepted);
    });
    function done() {
      accepted = true;
      dismiss();
    }
    /** A press on the backdrop has the dialog as its target, and the dialog's own area is all covered. @param {Event} event */
    const onmousedown = ({ target }) => target === dialog && !accept && dismiss();
    const [withdraw, level] = [onDispose(dismiss), sheets.get().length];
    function content() {
      const name = typeof title === "string" ? title : title();
      return h(
        "dialog",
        { class: large ? "large" : "", "aria-label": name, onclose: dismiss, onmousedown },
        // It takes the focus, so that no keyboard comes up over a sheet that has only been opened.
        h("h2", { tabindex: !accept && !typing && -1 }, h("bdi", {}, name)),
        fields(view(done)),
        actions(button(dismissal ?? t("dialog.close"), dismiss), accept?.(done)),
        toasts(level),
      );
    }
    const dialog = /** @type {HTMLDialogElement} */ (within(scope, () => mount(content)));
    if (lasts) within(scope, () => effect(() => lasts() || dismiss()));
    document.body.append(dialog);
    dialog.showModal();
  });
}

/**
 * A button that opens a sheet.
 *
 * @param {string} label the sheet's title too
 * @param {(done: () => void) => Child} view
 * @param {Parameters<typeof button>[2]} [options]
 */
export const sheetButton = (label, view, options) => button(label, () => void openDialog(label, view), options);

/**
 * Shows a choice in a line, and opens the sheet in which it is changed.
 *
 * @param {string} title
 * @param {string} chosen
 * @param {(done: () => void) => Child} view
 * @param {Parameters<typeof openDialog>[2]} [options]
 */
export const chip = (title, chosen, view, options) =>
  h(
    "button",
    { type: "button", class: "chip", "aria-haspopup": "dialog", onclick: () => openDialog(title, view, options) },
    h("span", { class: "unseen" }, `${title}: `),
    h("span", {}, chosen),
    icon("down"),
  );

/**
 * Asks before something that cannot be undone.
 *
 * @param {string} question
 * @param {string} yes
 * @param {{ no?: string, lasts?: () => boolean, view?: () => Child }} [options]
 */
export const confirmed = (question, yes, { no = t("confirm.no"), lasts, view = () => [] } = {}) =>
  openDialog(question, view, { dismissal: no, accept: (done) => button(yes, done, { kind: "primary" }), lasts });
