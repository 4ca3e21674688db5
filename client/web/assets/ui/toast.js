import { h } from "../dom.js";
import { errorText } from "../text.js";

export const toasts = h("div", { class: "toasts", role: "alert" });

/** @param {unknown} error */
export function complain(error) {
  const toast = h("p", { class: "toast", onclick: () => toasts.replaceChildren() }, errorText(error));
  toasts.replaceChildren(toast);
  setTimeout(() => toast.remove(), 7000);
}
