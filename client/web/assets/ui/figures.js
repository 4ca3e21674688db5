import { h } from "../draw/dom.js";

/** @param {[label: string, value: string][]} entries */
export function figures(entries) {
  return h(
    "dl",
    { class: "figures" },
    entries.map(([label, value]) => h("div", {}, h("dt", {}, label), h("dd", {}, value))),
  );
}
