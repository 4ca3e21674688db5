import { h } from "../draw/dom.js";
import { signal } from "../draw/signal.js";
import { errorText } from "../error-text.js";
import { sheets } from "../history.js";

const SHOWN_MS = 7000;

const shown = signal(/** @type {{ error: unknown, key: number } | undefined} */ (undefined));
let count = 0;

/** @param {unknown} error */
export function showError(error) {
  const toast = { error, key: ++count };
  shown.set(toast);
  setTimeout(() => shown.get() === toast && shown.set(undefined), SHOWN_MS);
  if (error instanceof Error) reportError(error); // not a refusal, but a fault of the page's own
}

/** An open sheet covers the page, so the uppermost shows the toast. @param {number} level 0 for the page, or a sheet's number */
export function toasts(level) {
  const toast = sheets.get().length === level && shown.get();
  return h(
    "div",
    { class: "toasts", role: "alert" },
    toast && h("p", { class: "toast", key: toast.key, onclick: () => shown.set(undefined) }, errorText(toast.error)),
  );
}
