import { h, redraw } from "../dom.js";
import { ask } from "../socket.js";
import { isHost } from "../state.js";
import { t } from "../text.js";
import { button, toggle } from "../ui/controls.js";
import { complain } from "../ui/toast.js";

/** @param {wire.Access} change */
const setAccess = (change) => ask({ type: "access", ...change }).catch(complain);

/** @param {wire.Room} room */
export const lockSwitch = (room) => toggle(t("access.locked"), room.locked, (locked) => setAccess({ locked }));

/** @param {boolean} isSet */
function passwordField(isSet) {
  if (isSet) return button(t("access.password.remove"), () => setAccess({ password: "" }), { key: "password" });
  const input = h("input", { maxlength: 25, autocomplete: "off", autocapitalize: "none", dir: "auto" });
  const set = button(t("access.password.set"), () => setAccess({ password: input.value }), { key: "password" });
  input.addEventListener("keydown", (event) => event.key === "Enter" && set.click());
  return h(
    "div",
    { class: "field-row" },
    h("label", { class: "field" }, h("span", {}, t("access.password")), input),
    set,
  );
}

/**
 * Who can find and enter the room. Only its host sees this.
 *
 * @param {() => wire.Room} room
 * @returns {Part}
 */
export function accessCard(room) {
  const [switches, password] = [h("div", { class: "fields" }), h("div", { class: "stack" })];
  const el = h("section", { class: "card" }, h("h2", {}, t("access.title")), switches, password);
  return {
    el,
    update() {
      const { listed, locked, quick } = room();
      el.hidden = !isHost(room()) || quick;
      redraw(switches, [listed, locked], () => [
        toggle(t("access.listed"), listed, (listed) => setAccess({ listed })),
        lockSwitch(room()),
      ]);
      redraw(password, room().password, () => [passwordField(room().password)]);
    },
  };
}
