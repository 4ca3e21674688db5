import { savedValue } from "../../browser-storage.js";
import { h, part } from "../../draw/dom.js";
import { signal } from "../../draw/signal.js";
import { t, tOr } from "../../text.js";
import { choice, field, named, toggle } from "../../ui/controls.js";
import { fields } from "../../ui/layout.js";
import {
  GRADES,
  LEVELS,
  MAX_GRADED_DENSITY,
  MAX_GRADED_SIDE,
  MAX_NO_GUESS_DENSITY,
  MAX_SIDE,
  MIN_GRADED_DENSITY,
  MIN_GRADED_SIDE,
  MIN_SIDE,
  START_AREA,
} from "./constants.js";

const SIZES = /** @type {const} */ (["width", "height", "mines"]);

/** The last custom board that could be played, for when the level comes back to Custom. */
const savedCustom = savedValue("custom", /** @type {wire.MinesOptions} */ ({ width: 20, height: 12, mines: 40 }));

/**
 * The least and the most that a custom board may have.
 *
 * @param {wire.MinesOptions} options
 * @param {(typeof SIZES)[number]} name
 */
function range({ width = 0, height = 0, noGuess, grade }, name) {
  const cells = width * height;
  if (name !== "mines") return grade ? [MIN_GRADED_SIDE, MAX_GRADED_SIDE] : [MIN_SIDE, MAX_SIDE];
  if (grade) return [Math.ceil((cells * MIN_GRADED_DENSITY) / 100), Math.floor((cells * MAX_GRADED_DENSITY) / 100)];
  const free = cells - START_AREA;
  return [1, noGuess ? Math.floor((free * MAX_NO_GUESS_DENSITY) / 100) : free];
}

/**
 * The first of a custom board's fields that is out of range, if any.
 *
 * @param {wire.MinesOptions} options
 */
export function wrongField(options) {
  return SIZES.find((name) => {
    const [n = 0, least, most] = [options[name], ...range(options, name)];
    return !(Number.isInteger(n) && n >= least && n <= most);
  });
}

/** The line that gives the fields' limits. It is always shown, so that nothing below it moves when a field is wrong. @param {wire.MinesOptions} options */
function limits(options) {
  const [wrong, { width = 0, height = 0, noGuess, grade }] = [wrongField(options), options];
  const [least, most] = range(options, wrong ?? "mines");
  const key = wrong && wrong !== "mines" ? "mines.badSide" : noGuess ? "mines.tooDense" : "mines.badCount";
  const because = grade && wrong && ` ${t("mines.grade.limits")}`;
  return h(
    "p",
    { class: wrong ? "limits problem" : "limits aside", role: wrong && "alert" },
    t(key, { width, height, least, most }),
    because,
  );
}

/** @type {Game<wire.MinesOptions>["fields"]} */
export const minesFields = part((props) => {
  /** What has been typed, while no such board can exist. */
  const draft = signal(/** @type {wire.MinesOptions | undefined} */ (undefined));
  const shown = () => (props().options.level === "custom" && draft.get()) || props().options;

  /** @param {wire.MinesOptions} changes */
  function edit(changes) {
    const next = { ...shown(), ...changes };
    if (next.level !== "custom") return props().change({ level: next.level, noGuess: next.noGuess, grade: next.grade });
    draft.set(wrongField(next) && next);
    if (draft.get()) return;
    savedCustom.set(next);
    props().change(next);
  }

  /** @param {string} level */
  function chooseLevel(level) {
    const { noGuess, grade } = shown();
    if (level !== "custom") return props().change({ level, noGuess, grade });
    const custom = { ...savedCustom.get(), level, noGuess, grade };
    if (wrongField(custom) && !draft.get()) draft.set(custom); // it does not fit, now that it is to need no guess
    props().change(wrongField(custom) ? { ...custom, noGuess: false, grade: undefined } : custom);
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
    return fields(
      choice(t("mines.level"), named(t, "mines.level", LEVELS), options.level, chooseLevel),
      options.level === "custom" && h("div", {}, h("div", { class: "field-row" }, sizes), limits(options)),
      toggle(t("mines.noGuess"), Boolean(options.noGuess), (noGuess) => edit({ noGuess, grade: undefined })),
      options.noGuess &&
        choice(
          t("mines.grade"),
          [["", t("mines.grade.any")], ...named(t, "mines.grade", GRADES)],
          options.grade ?? "",
          (grade) => edit({ grade: grade || undefined }),
        ),
      h("p", { class: "aside" }, tOr(`mines.grade.${options.grade}.why`, t("mines.noGuess.why"))),
    );
  };
});
