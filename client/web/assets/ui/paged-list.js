// Long lists, which are fetched and shown a page at a time.

import { fetchJSON } from "../address.js";
import { h } from "../draw/dom.js";
import { signal } from "../draw/signal.js";
import { asPlayer, resource } from "../resource.js";
import { t } from "../text.js";
import { button } from "./controls.js";
import { stack } from "./layout.js";
import { errorLine } from "./pages.js";

/**
 * A list that is fetched a page at a time.
 *
 * @template {{ next?: string }} Page
 * @param {() => string} pathOf with a query already begun
 * @returns {Pages<Page>}
 */
export function pagedResource(pathOf) {
  /** @type {Resource<Page>} */
  const first = resource(pathOf);
  const later = signal({ after: first.value, pages: /** @type {Page[]} */ ([]) });
  const all = () => (first.value ? [first.value, ...(later.get().after === first.value ? later.get().pages : [])] : []);
  async function more() {
    const [after, ...rest] = all();
    const page = await fetchJSON(`${first.path.split("#")[0]}&after=${all().at(-1)?.next}`, asPlayer());
    later.set({ after, pages: [...rest, page] });
  }
  return { first, all, more };
}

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
