import { h } from "../dom.js";
import { t } from "../text.js";

/** @param {[label: TextKey, value: string][]} entries */
export function figures(entries) {
  return h(
    "dl",
    { class: "figures" },
    entries.map(([key, value]) => h("div", {}, h("dt", {}, t(key)), h("dd", {}, value))),
  );
}
