import { h, setText } from "../../dom.js";
import { t } from "../../text.js";
import { choice, toggle } from "../../ui/controls.js";

const LEVELS = /** @type {const} */ (["beginner", "intermediate", "expert", "custom"]);
const FIRST_CUSTOM = { width: 20, height: 12, mines: 40 };

/**
 * Why a custom board cannot be, or "".
 *
 * @param {wire.MinesOptions} options
 */
export function sizeProblem({ width = 0, height = 0, mines = 0, noGuess }) {
  const within = (/** @type {number} */ n, least = 5, most = 100) => Number.isInteger(n) && n >= least && n <= most;
  if (!within(width) || !within(height)) return t("mines.badSide");
  const most = Math.floor((width * height - 9) * (noGuess ? 2 / 5 : 1) + 1e-9);
  return within(mines, 1, most) ? "" : t(noGuess ? "mines.tooDense" : "mines.badCount", { width, height, most });
}

/** @type {Game<wire.MinesOptions>["fields"]} */
export function minesFields(options, change, challenge) {
  if (challenge) return h("div", { class: "fields" });
  const names = /** @type {const} */ (["width", "height", "mines"]);
  const inputs = names.map((name) =>
    h("input", { type: "number", inputmode: "numeric", value: options[name], "data-key": name }),
  );
  const problem = h("p", { class: "problem", role: "alert" });
  let noGuess = options.noGuess ?? false;

  /** Passes on what the fields say, if such a board can exist. */
  function submit() {
    const [width, height, mines] = inputs.map((input) => input.valueAsNumber);
    if (options.level !== "custom") return change({ level: options.level, noGuess });
    const custom = { level: "custom", width, height, mines, noGuess };
    const text = sizeProblem(custom);
    setText(problem, text);
    inputs[2].setCustomValidity(text);
    if (!text) change(custom);
  }

  const level = choice(
    t("mines.level"),
    LEVELS.map((level) => [level, t(`mines.level.${level}`)]),
    options.level,
    (level) => change({ level, noGuess, ...(level === "custom" && FIRST_CUSTOM) }),
  );
  const sizes = names.map((name, i) => h("label", { class: "field" }, h("span", {}, t(`mines.${name}`)), inputs[i]));
  return h(
    "div",
    { class: "fields" },
    level,
    options.level === "custom" && h("div", { onchange: submit }, h("div", { class: "field-row" }, sizes), problem),
    toggle(t("mines.noGuess"), noGuess, (on) => {
      noGuess = on;
      submit();
    }),
    h("p", { class: "aside" }, t("mines.noGuess.why")),
  );
}
