// The table that a series, a team's shares and an event's standings are shown in.

import { h } from "../draw/dom.js";

/**
 * @param {{ heads: string[], kind?: string, caption?: string }} options
 * @param {VNode[]} rows
 */
export function scoresTable({ heads, kind = "", caption }, rows) {
  const columns = heads.map((head) => h("th", { scope: "col" }, head));
  return h(
    "table",
    { class: `scores ${kind}` },
    caption && h("caption", {}, caption),
    h("thead", {}, h("tr", {}, columns)),
    h("tbody", {}, rows),
  );
}

/**
 * @param {boolean} own marks it as the viewer's
 * @param {Child} who goes in the first column
 * @param {string[]} values go in the others
 */
export function scoresRow(own, who, values) {
  const cells = values.map((value) => h("td", {}, value));
  return h("tr", { class: own && "own" }, h("th", { scope: "row" }, h("div", {}, who)), cells);
}
