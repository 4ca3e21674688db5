import { h, part } from "../../draw/dom.js";
import { signal } from "../../draw/signal.js";
import { saved } from "../../saved.js";
import { t } from "../../text.js";
import { choice, field, toggle } from "../../ui/controls.js";

const LEVELS = /** @type {const} */ (["beginner", "intermediate", "expert", "custom"]);
const SIZES = /** @type {const} */ (["width", "height", "mines"]);

/** The last custom board that could be played, for when the level comes back to Custom. */
const savedCustom = saved("custom", /** @type {wire.MinesOptions} */ ({ width: 20, height: 12, mines: 40 }));

/** @param {wire.MinesOptions} options */
const mostMines = ({ width = 0, height = 0, noGuess }) =>
  Math.floor((width * height - 9) * (noGuess ? 2 / 5 : 1) + 1e-9);

/**
 * The first field that keeps a custom board from being, if any.
 *
 * @param {wire.MinesOptions} options
 */
export function wrongField(options) {
  return SIZES.find((name) => {
    const [n = 0, least, most] = name === "mines" ? [options.mines, 1, mostMines(options)] : [options[name], 5, 100];
    return !(Number.isInteger(n) && n >= least && n <= most);
  });
}

/** What the fields may hold. It is always there, so that nothing below it moves when one is wrong. @param {wire.MinesOptions} options */
function limits(options) {
  const [wrong, { width = 0, height = 0, noGuess }] = [wrongField(options), options];
  const text =
    wrong && wrong !== "mines"
      ? t("mines.badSide")
      : t(noGuess ? "mines.tooDense" : "mines.badCount", { width, height, most: mostMines(options) });
  return h("p", { class: wrong ? "limits problem" : "limits aside", role: wrong && "alert" }, text);
}

/** @type {Game<wire.MinesOptions>["fields"]} */
export const minesFields = part((props) => {
  /** What has been typed, while no such board can exist. */
  const draft = signal(/** @type {wire.MinesOptions | undefined} */ (undefined));
  const shown = () => (props().options.level === "custom" && draft.get()) || props().options;

  /** @param {wire.MinesOptions} changes */
  function edit(changes) {
    const next = { ...shown(), ...changes };
    if (next.level !== "custom") return props().change({ level: next.level, noGuess: next.noGuess });
    draft.set(wrongField(next) && next);
    if (draft.get()) return;
    savedCustom.set(next);
    props().change(next);
  }

  /** @param {string} level */
  function chooseLevel(level) {
    const { noGuess } = shown();
    if (level !== "custom") return props().change({ level, noGuess });
    const custom = { ...savedCustom.get(), level, noGuess };
    if (wrongField(custom) && !draft.get()) draft.set(custom); // too dense, now that it is to need no guess
    props().change({ ...custom, noGuess: noGuess && !wrongField(custom) });
  }

  return () => {
    if (props().challenge) return undefined;
    const options = shown();
    const sizes = SIZES.map((name) =>
      field(
        t(`mines.${name}`),
        h("input", {
          type: "number",
          inputmode: "numeric",
          value: Number.isNaN(options[name]) ? "" : options[name],
          "aria-invalid": wrongField(options) === name && "true",
          oninput: (event) => edit({ [name]: event.target.valueAsNumber }),
        }),
      ),
    );
    return h(
      "div",
      { class: "fields" },
      choice(
        t("mines.level"),
        LEVELS.map((level) => [level, t(`mines.level.${level}`)]),
        options.level,
        chooseLevel,
      ),
      options.level === "custom" && h("div", {}, h("div", { class: "field-row" }, sizes), limits(options)),
      toggle(t("mines.noGuess"), Boolean(options.noGuess), (noGuess) => edit({ noGuess })),
      h("p", { class: "aside" }, t("mines.noGuess.why")),
    );
  };
});
