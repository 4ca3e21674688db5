// Parts of the screens that are read and not played.

import { linkTo } from "../address.js";
import { h } from "../draw/dom.js";
import { errorText } from "../error-text.js";
import { t } from "../text.js";
import { button } from "./controls.js";
import { noticeCard, stack } from "./layout.js";

export const homeLink = () => h("a", { class: "button", ...linkTo("") }, t("notice.home"));

/** @param {unknown} error */
export const errorLine = (error) => h("p", { class: "problem", role: "alert" }, errorText(error));

/** A screen that could not be shown. @param {unknown} error */
export const errorScreen = (error) => noticeCard("Flagrace", errorLine(error), homeLink());

/**
 * A list that grows by a page at a time.
 *
 * @template {{ next?: string }} Page
 * @param {Pages<Page>} list
 * @param {VNode[]} rows those of all its pages
 * @param {string} empty what to say when there are none
 */
export function pagedList({ first, all, more }, rows, empty) {
  return stack(
    first.error && errorLine(first.error),
    rows.length > 0 ? h("ol", { class: "rows" }, rows) : first.value && h("p", { class: "aside" }, empty),
    all().at(-1)?.next && button(t("list.more"), more),
  );
}
