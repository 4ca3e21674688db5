import { h } from "../draw/dom.js";
import { ask } from "../socket.js";
import { textOf } from "../text.js";
import { button, entry, toggle } from "../ui/controls.js";

const t = textOf("party");

/** @param {wire.Access} change */
const setAccess = (change) => ask({ type: "access", ...change });

/** @param {wire.Room} room */
export const lockSwitch = (room) => toggle(t("access.locked"), room.locked, (locked) => setAccess({ locked }));

const passwordField = () =>
  entry({
    label: t("access.password"),
    attributes: { maxlength: 25, autocapitalize: "none", dir: "auto" },
    action: t("access.password.set"),
    submit: (input) => setAccess({ password: input.value }),
  });

/** Who can find and enter the room. Only its host sees this. @param {wire.Room} room */
export const accessCard = (room) =>
  h(
    "section",
    { class: "card" },
    h("h2", {}, t("access.title")),
    h(
      "div",
      { class: "fields" },
      toggle(t("access.listed"), room.listed, (listed) => setAccess({ listed })),
      lockSwitch(room),
    ),
    room.password ? button(t("access.password.remove"), () => setAccess({ password: "" })) : passwordField(),
  );
