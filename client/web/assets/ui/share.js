// Passing a link on.

import { siteURL } from "../address.js";
import { h, part } from "../draw/dom.js";
import { signal } from "../draw/signal.js";
import { connection } from "../socket.js";
import { t } from "../text.js";
import { button, field } from "./controls.js";
import { openDialog } from "./dialog.js";

const SAID_MS = 4000;

/** An address that other devices can open. If this page is on localhost, it has the server's network address. @param {string} path */
export const sharedURL = (path) => (connection.lan ? `${connection.lan}/${path}` : siteURL(path));

/** Reports whether it has worked. Plain HTTP has no clipboard API, and the older way may fail too. @param {string} text */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    /** @param {ClipboardEvent} event */
    const put = (event) => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", put);
    const copied = document.execCommand("copy");
    document.removeEventListener("copy", put);
    return copied;
  }
}

/** A link or a line in a field, with a button that copies it. @type {Part<{ label: string, text: string, secret?: boolean }>} */
export const copyField = part((props) => {
  /** @type {HTMLInputElement} */
  let input;
  const outcome = signal(/** @type {"copy.done" | "copy.failed" | ""} */ (""));
  async function copyText() {
    if (!navigator.clipboard) input.select(); // Safari copies only while something is selected
    outcome.set((await copy(props().text)) ? "copy.done" : "copy.failed");
    if (outcome.get() === "copy.failed") input.select();
    setTimeout(() => outcome.set(""), SAID_MS);
  }
  return () => {
    const [{ label, text, secret }, said] = [props(), outcome.get()];
    const attributes = {
      type: secret && "password",
      readonly: true,
      value: text,
      dir: "ltr",
      onfocus: () => input.select(),
    };
    return h(
      "div",
      { class: "field-row" },
      field(label, h("input", { ...attributes, ref: (el) => (input = el) })),
      button(t("copy.button"), copyText, { icon: "copy" }),
      h("span", { class: "outcome", role: "status" }, said && t(said)),
    );
  };
});

/**
 * Passes a text on in one tap: to a phone's own share sheet, or else to the clipboard. If neither will take it, it is shown.
 *
 * @type {Part<{ label: string, text: string, secret?: boolean }>}
 */
export const shareButton = part((props) => {
  const copied = signal(false);
  async function share() {
    const { label, text } = props();
    // Closing the share sheet is reported as an error.
    if ("share" in navigator && matchMedia("(pointer: coarse)").matches)
      return navigator.share(/\s/.test(text) ? { text } : { url: text }).catch(() => {});
    copied.set(await copy(text));
    if (!copied.get()) openDialog(label, () => copyField(props()));
    setTimeout(() => copied.set(false), SAID_MS);
  }
  return () =>
    h(
      "span",
      { class: "share" },
      button(copied.get() ? t("copy.done") : props().label, share, { icon: copied.get() ? "tick" : "share" }),
      h("span", { class: "unseen", role: "status" }, copied.get() && t("copy.done")),
    );
});
