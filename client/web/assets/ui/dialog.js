import { h, mount } from "../draw/dom.js";
import { dispose, effect, onDispose, within } from "../draw/signal.js";
import { t } from "../text.js";
import { button } from "./controls.js";
import { actions, fields } from "./layout.js";

/**
 * Shows a dialog until it is closed, or the control that opened it goes.
 *
 * @param {string} title
 * @param {(done: () => void) => Child} view
 * @param {object} [options]
 * @param {string} [options.dismissal]
 * @param {(done: () => void) => Child} [options.accept] a button to stand beside the one that dismisses
 * @param {() => boolean} [options.lasts] closes it on becoming false
 * @param {boolean} [options.large] has it fill most of the screen
 * @returns {Promise<boolean>} whether it was closed by `done`
 */
export function openDialog(title, view, { dismissal, accept, lasts, large } = {}) {
  return new Promise((resolve) => {
    const scope = new Set();
    /** @param {boolean} accepted */
    function close(accepted) {
      withdraw();
      dialog.close(); // gives the focus back
      dispose(scope);
      resolve(accepted);
    }
    const [done, dismiss] = [() => close(true), () => close(false)];
    const withdraw = onDispose(dismiss);
    const content = () =>
      h(
        "dialog",
        { class: large ? "card large" : "card", "aria-label": title, onclose: dismiss },
        h("h2", {}, h("bdi", {}, title)),
        fields(view(done)),
        actions(button(dismissal ?? t("dialog.close"), dismiss), accept?.(done)),
      );
    const dialog = /** @type {HTMLDialogElement} */ (within(scope, () => mount(content)));
    if (lasts) within(scope, () => effect(() => lasts() || dismiss()));
    document.body.append(dialog);
    dialog.showModal();
  });
}

/**
 * Asks before something that cannot be undone.
 *
 * @param {string} question
 * @param {string} yes
 * @param {{ no?: string, lasts?: () => boolean, view?: () => Child }} [options]
 */
export const confirmed = (question, yes, { no = t("confirm.no"), lasts, view = () => [] } = {}) =>
  openDialog(question, view, { dismissal: no, accept: (done) => button(yes, done, { kind: "primary" }), lasts });
