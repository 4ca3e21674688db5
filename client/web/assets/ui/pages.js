// Parts of the screens that are read and not played.

import { fetchJSON, linkTo } from "../address.js";
import { h } from "../dom.js";
import { errorText, t } from "../text.js";
import { button } from "./controls.js";

export const homeLink = () => h("a", { class: "button", ...linkTo("") }, t("notice.home"));

/** @param {unknown} error */
export const problem = (error) => h("p", { class: "problem", role: "alert" }, errorText(error));

/** A screen that could not be shown. @param {unknown} error */
export const failure = (error) =>
  h("section", { class: "card notice" }, h("h1", {}, "Flagrace"), problem(error), homeLink());

/**
 * A list that grows by a page at a time.
 *
 * @template {{ next?: string }} Page
 * @param {string} path with a query already begun
 * @param {(page: Page) => HTMLElement[]} rows
 * @param {string} empty what to say when there are none
 */
export function pagedList(path, rows, empty) {
  const list = h("ol", { class: "rows" });
  let after = "";
  async function load() {
    const page = /** @type {Page} */ (await fetchJSON(`${path}&after=${after}`));
    list.append(...rows(page));
    after = page.next ?? "";
    more.hidden = !after;
    if (!list.firstChild) list.replaceWith(h("p", { class: "aside" }, empty));
  }
  const more = button(t("list.more"), load);
  more.hidden = true;
  load().catch((error) => list.replaceWith(problem(error)));
  return h("div", { class: "stack" }, list, more);
}
