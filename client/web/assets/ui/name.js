import { h } from "../dom.js";
import { ask, savedName } from "../socket.js";
import { isolated, t } from "../text.js";
import { icon } from "./icon.js";

/** The field in which players name themselves. */
export function nameField() {
  const input = h("input", { value: savedName.get(), maxlength: 100, autocomplete: "nickname", dir: "auto" });
  input.addEventListener("focus", () => input.select());
  input.addEventListener("keydown", (event) => event.key === "Enter" && input.blur());
  input.addEventListener("change", () => {
    input.value = input.value.trim() || savedName.get();
    savedName.set(input.value);
    ask({ type: "rename", name: input.value }).catch(() => {}); // the next hello carries it
  });
  return h("label", { class: "field" }, h("span", {}, t("name.label")), input);
}

/** Letters, since a number would read as a rank. @param {number} seat */
const seatLetter = (seat) => String.fromCharCode(65 + ((seat - 1) % 26)) + (seat > 26 ? Math.ceil(seat / 26) : "");

/** @typedef {{ name?: string, seat?: number, ghost?: boolean, bot?: boolean }} Someone */

/** Someone who has erased their results has no name. @param {Someone} who */
export function nameOf({ name, ghost }) {
  const known = name || t("name.erased");
  return ghost ? t("name.ghost", { name: isolated(known) }) : known;
}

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
    seat > 0 && h("span", { class: "pennant", "aria-hidden": "true" }, seatLetter(seat)),
    h("bdi", {}, nameOf(who)),
    who.bot &&
      h("span", { class: "bot", role: "img", "aria-label": t("bot.label"), title: t("bot.label") }, icon("bot")),
  );
}
