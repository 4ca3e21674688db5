import { h, setText } from "../../dom.js";
import { t } from "../../text.js";
import { choice } from "../../ui/controls.js";

const LEVELS = /** @type {const} */ (["beginner", "intermediate", "expert", "custom"]);
const FIRST_CUSTOM = { width: 20, height: 12, mines: 40 };

/** @type {Game<wire.MinesOptions>["fields"]} */
export function minesFields(options, change, challenge) {
  if (challenge) return h("div", { class: "fields" });
  const level = choice(
    t("mines.level"),
    LEVELS.map((level) => [level, t(`mines.level.${level}`)]),
    options.level,
    (level) => change(level === "custom" ? { level, ...FIRST_CUSTOM } : { level }),
  );
  return h("div", { class: "fields" }, level, options.level === "custom" && customFields(options, change));
}

/**
 * @param {wire.MinesOptions} options
 * @param {(options: wire.MinesOptions) => void} change called with boards that can exist
 */
function customFields(options, change) {
  const names = /** @type {const} */ (["width", "height", "mines"]);
  const inputs = names.map((name) =>
    h("input", { type: "number", inputmode: "numeric", value: options[name], "data-key": name }),
  );
  const problem = h("p", { class: "problem", role: "alert" });
  function onchange() {
    const [width, height, mines] = inputs.map((input) => input.valueAsNumber);
    const within = (/** @type {number} */ n, least = 5, most = 100) => Number.isInteger(n) && n >= least && n <= most;
    const most = width * height - 9;
    let text = "";
    if (!within(width) || !within(height)) text = t("mines.badSide");
    else if (!within(mines, 1, most)) text = t("mines.badCount", { width, height, most });
    setText(problem, text);
    inputs[2].setCustomValidity(text);
    if (!text) change({ ...options, width, height, mines });
  }
  const fields = names.map((name, i) => h("label", { class: "field" }, h("span", {}, t(`mines.${name}`)), inputs[i]));
  return h("div", { onchange }, h("div", { class: "field-row" }, fields), problem);
}
