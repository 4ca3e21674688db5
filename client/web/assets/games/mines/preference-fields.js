import { h } from "../../draw/dom.js";
import { numberText, textOf } from "../../text.js";
import { choice, named, toggle } from "../../ui/controls.js";
import { LARGEST_CELL, preferences, SMALLEST_CELL } from "./preferences.js";

const t = textOf("sheets");

/** A new size holds for all boards, whatever they were zoomed to. @param {number} size */
function chooseCellSize(size) {
  preferences.zooms.clear();
  preferences.cellSize.set(size);
}

/**
 * @param {string} label
 * @param {string} shown the value in words
 * @param {{ min: number, max: number, step: number, value: number }} range
 * @param {(value: number) => void} change
 */
const slider = (label, shown, range, change) =>
  h(
    "label",
    { class: "slider" },
    h("span", {}, label),
    h("span", { class: "aside", "aria-hidden": "true" }, shown),
    h("input", {
      type: "range",
      ...range,
      "aria-valuetext": shown,
      oninput: (event) => change(event.target.valueAsNumber),
    }),
  );

export function preferenceFields() {
  const { questionMarks, clickChords, opensOn, longPressMs, cellSize, classic } = preferences;
  const [size, hold] = [cellSize.get(), longPressMs.get()];
  return [
    toggle(t("preferences.questionMarks"), questionMarks.get(), questionMarks.set),
    toggle(t("preferences.classic"), classic.get(), classic.set),
    toggle(t("preferences.clickChords"), clickChords.get(), clickChords.set),
    choice(t("preferences.opensOn"), named(t, "preferences.opensOn", ["release", "press"]), opensOn.get(), opensOn.set),
    slider(
      t("preferences.longPress"),
      t("time.seconds", { seconds: numberText(hold / 1000, 2) }),
      { min: 150, max: 1000, step: 50, value: hold },
      longPressMs.set,
    ),
    slider(
      t("preferences.cellSize"),
      size ? t("preferences.pixels", { size }) : t("preferences.automatic"),
      { min: SMALLEST_CELL, max: LARGEST_CELL, step: 1, value: size || 32 },
      chooseCellSize,
    ),
    toggle(t("preferences.fit"), size === 0, (fit) => chooseCellSize(fit ? 0 : 32)),
  ];
}
