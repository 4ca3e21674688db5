// No field has a maxlength, which would drop the end of what is typed or pasted without a word.

import { t } from "../text.js";

/**
 * Says that a text is too long, or returns "". It counts characters as people see them, or code points in an older Firefox.
 *
 * @param {string} text
 * @param {number} most
 */
export function lengthProblem(text, most) {
  const characters = Intl.Segmenter ? new Intl.Segmenter().segment(text.trim()) : text.trim();
  return [...characters].length > most ? t("reason.too_long", { most }) : "";
}

/**
 * Reports whether a field may be sent, and has the browser say at the field why not.
 *
 * @param {HTMLInputElement} input
 * @param {number} most
 */
export function isSendable(input, most) {
  input.setCustomValidity(lengthProblem(input.value, most));
  input.addEventListener("input", () => input.setCustomValidity(""), { once: true });
  return input.reportValidity();
}
