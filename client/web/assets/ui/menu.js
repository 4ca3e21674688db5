import { h } from "../draw/dom.js";
import { field } from "./controls.js";

/**
 * One of many values, as a menu.
 *
 * @template {string | number} Value
 * @param {string} label
 * @param {[value: Value, text: string][]} values
 * @param {Value} current
 * @param {(value: Value) => void} change
 */
export function menu(label, values, current, change) {
  const options = values.map(([value, text]) => h("option", { key: value, value, selected: value === current }, text));
  return field(label, h("select", { onchange: ({ target }) => change(values[target.selectedIndex][0]) }, options));
}
