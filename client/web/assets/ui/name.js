import { BOT_NAME, MAX_NAME_LENGTH, UNNAMED } from "../constants.js";
import { h, part } from "../draw/dom.js";
import { signal } from "../draw/signal.js";
import { savedName } from "../identity.js";
import { isolated, t } from "../text.js";
import { button, field, onSubmit } from "./controls.js";
import { openDialog } from "./dialog.js";
import { icon } from "./icon.js";
import { lengthProblem } from "./length.js";

const namePart = part(() => {
  /** What is being typed, until it is saved. A name that is too long is not. */
  const draft = signal("");
  /** @param {{ target: HTMLInputElement }} event */
  function rename({ target }) {
    if (lengthProblem(target.value, MAX_NAME_LENGTH)) return;
    target.value = target.value.trim() || savedName.get();
    savedName.set(target.value);
    draft.set("");
  }
  return () => {
    const problem = lengthProblem(draft.get() || savedName.get(), MAX_NAME_LENGTH);
    return field(t("name.label"), [
      h("input", {
        value: savedName.get(),
        autocomplete: "nickname",
        dir: "auto",
        "aria-invalid": Boolean(problem) && "true",
        onfocus: (event) => event.target.select(),
        oninput: (event) => draft.set(event.target.value),
        onkeydown: onSubmit((input) => input.blur()),
        onchange: rename,
      }),
      problem && h("small", { class: "problem", role: "alert" }, problem),
    ]);
  };
});

/** The field in which players name themselves. */
export const nameField = () => namePart({});

export const renameButton = () =>
  button(t("name.change"), () => void openDialog(t("name.change"), nameField, { typing: true }), {
    icon: "pen",
    kind: "bare quiet",
  });

/** Letters, since a number would read as a rank. @param {number} seat */
export const seatLetter = (seat) =>
  String.fromCharCode(65 + ((seat - 1) % 26)) + (seat > 26 ? Math.ceil(seat / 26) : "");

/** @typedef {{ name?: string, seat?: number, ghost?: boolean, bot?: boolean, assisted?: boolean, plain?: boolean }} Someone */

/** The server's own names for a bot and for someone who has none, each with the number that tells namesakes apart. */
const GIVEN_NAME = new RegExp(`^(${BOT_NAME}|${UNNAMED})( \\(?(\\d+)\\)?)?$`);

/** Puts a name that the server has given into the reader's language. @param {string} name @param {boolean} [bot] */
function inOwnLanguage(name, bot) {
  const [, given, suffix = "", number = 1] = name.match(GIVEN_NAME) ?? [];
  if (given === UNNAMED) return t("name.unnamed") + suffix;
  if (!given || !bot) return name;
  const names = t("bot.names").split(",");
  return names[Number(number) - 1] ?? t("bot.label") + suffix;
}

/** Someone who has erased their results has no name. @param {Someone} who */
export function nameOf({ name, ghost, bot }) {
  const known = name ? inOwnLanguage(name, bot) : t("name.erased");
  return ghost ? t("name.ghost", { name: isolated(known) }) : known;
}

/**
 * @param {Parameters<typeof icon>[0]} picture
 * @param {string} label
 */
const mark = (picture, label) =>
  h("span", { class: `mark ${picture}`, role: "img", "aria-label": label, title: label }, icon(picture));

/**
 * A player's name beside a pennant with their seat's colour and letter.
 *
 * @param {Someone} who
 */
export function nameTag(who) {
  const { seat = 0 } = who;
  return h(
    "span",
    { class: "name-tag", "--seat": seat },
    seat > 0 && h("span", { class: "pennant", "aria-hidden": "true" }, who.plain ? "\u00a0" : seatLetter(seat)),
    h("bdi", { translate: "no" }, nameOf(who)),
    who.bot && mark("bot", t("bot.label")),
    who.assisted && mark("bulb", t("run.assisted")),
  );
}
