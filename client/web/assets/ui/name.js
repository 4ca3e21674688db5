import { h } from "../dom.js";
import { ask, savedName } from "../socket.js";
import { t } from "../text.js";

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

/**
 * A player's name beside a pennant with their seat's colour and letter.
 *
 * @param {{ name?: string, seat?: number }} who
 */
export function nameTag({ name = "", seat = 0 }) {
  return h(
    "span",
    { class: "name-tag", "--seat": seat },
    seat > 0 && h("span", { class: "pennant", "aria-hidden": "true" }, seatLetter(seat)),
    h("bdi", {}, name),
  );
}
