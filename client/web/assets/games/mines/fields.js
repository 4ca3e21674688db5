import { savedValue } from "../../browser-storage.js";
import { h, part } from "../../draw/dom.js";
import { signal } from "../../draw/signal.js";
import { textOf, tOr } from "../../text.js";
import { choice, field, named, toggle } from "../../ui/controls.js";
import { fields } from "../../ui/layout.js";
import { GRADES, LEVELS } from "./constants.js";
import { range, SIZES, wrongField } from "./limits.js";

const t = textOf("sheets");

/** The last custom board that could be played, for when the level comes back to Custom. */
const savedCustom = savedValue("custom", /** @type {wire.MinesOptions} */ ({ width: 20, height: 12, mines: 40 }));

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

/** @type {OptionFields<wire.MinesOptions>} */
export const optionFields = part((props) => {
  /** What has been typed, while no such board can exist. */
  const draft = signal(/** @type {wire.MinesOptions | undefined} */ (undefined));
  const shown = () => (props().options.level === "custom" && draft.get()) || props().options;
  /** The board from before a field was typed in. It stands while the field is wrong, so that "17" does not leave 1. */
  let untyped = props().options;

  /** @param {wire.MinesOptions} changes @param {wire.MinesOptions} [fallback] */
  function edit(changes, fallback) {
    const next = { ...shown(), ...changes };
    if (next.level !== "custom") return props().change({ level: next.level, noGuess: next.noGuess, grade: next.grade });
    draft.set(wrongField(next) && next);
    const kept = draft.get() ? fallback : next;
    if (!kept) return;
    savedCustom.set(kept);
    props().change(kept);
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
          onfocus: () => (untyped = props().options),
          oninput: (event) => edit({ [name]: event.target.valueAsNumber }, untyped),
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
