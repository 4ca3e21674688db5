import { MAX_PASSWORD_LENGTH } from "../../constants.js";
import { each, h, part } from "../../draw/dom.js";
import { signal, watch } from "../../draw/signal.js";
import { hidesCode } from "../../identity.js";
import { ask } from "../../socket.js";
import { may } from "../../state.js";
import { isolated, textOf } from "../../text.js";
import { button, copyField, fieldWithButton, toggle } from "../../ui/controls.js";
import { card, fields } from "../../ui/layout.js";
import { isSendable } from "../../ui/length.js";

const t = textOf("party");

/** @param {wire.Access} change */
const setAccess = (change) => ask({ type: "access", ...change });

/** The room's password and the key of its big screen, which only its host is told. @param {() => wire.Room} room */
export function followKeys(room) {
  const keys = signal(/** @type {wire.Keys | undefined} */ (undefined));
  watch(
    () => may(room(), "access") && `${room().password}`,
    (asking) => {
      keys.set(undefined);
      if (!asking) return;
      ask({ type: "keys" }).then(
        (reply) => keys.set(/** @type {wire.Keys} */ (reply)),
        () => {}, // the big screen then asks for the password, as anyone does
      );
    },
  );
  return keys.get;
}

/** @param {wire.Room} room */
export const accessSwitches = (room) => [
  toggle(t("access.locked"), room.locked, (locked) => setAccess({ locked })),
  toggle(t("access.admit"), Boolean(room.admit), (admit) => setAccess({ admit })),
  toggle(t("access.chat"), !room.chatOff, (on) => setAccess({ chatOff: !on })),
];

/** Those who wait to be let in, for the host. @param {wire.Room} room */
export function waitingList(room) {
  async function letAllIn() {
    for (const { player } of room.knocks ?? []) await ask({ type: "admit", player, admitted: true });
  }
  /** @param {wire.Knock} knock */
  function row({ player, name }) {
    const answer = (/** @type {boolean} */ admitted) => () => ask({ type: "admit", player, admitted });
    return h(
      "li",
      {},
      h("span", { class: "name-tag" }, h("bdi", {}, name)),
      button(t("access.letIn", { name: isolated(name) }), answer(true), { icon: "plus", kind: "bare primary" }),
      button(t("access.turnAway", { name: isolated(name) }), answer(false), { icon: "stop", kind: "bare" }),
    );
  }
  return (
    may(room, "access") &&
    room.knocks &&
    h(
      "div",
      { class: "knocks" },
      h("p", { role: "status" }, h("strong", {}, t("access.waiting"))),
      room.knocks.length > 1 && button(t("access.letAllIn"), letAllIn),
      h("ul", { class: "members" }, each(room.knocks, "player", row)),
    )
  );
}

const passwordField = () =>
  fieldWithButton({
    label: t("access.password"),
    attributes: { autocapitalize: "none", dir: "auto" },
    action: t("access.password.set"),
    submit: (input) => isSendable(input, MAX_PASSWORD_LENGTH) && setAccess({ password: input.value }),
  });

/** Who can find and enter the room. Only its host sees this. @type {Part<{ room: wire.Room, keys?: wire.Keys }>} */
export const accessCard = part((props) => () => {
  const { room, keys } = props();
  const owns = room.host === room.owner;
  return card(
    { title: t("access.title") },
    fields(
      toggle(t("access.classroom"), Boolean(room.classroom), (classroom) => setAccess({ classroom })),
      h("p", { class: "aside" }, t("access.classroom.why")),
      !room.classroom &&
        (owns || room.listed) &&
        toggle(t("access.listed"), room.listed, (listed) => setAccess({ listed })),
      !room.listed && toggle(t("access.filter"), Boolean(room.filter), (filter) => setAccess({ filter })),
      accessSwitches(room),
    ),
    (owns || !room.password) &&
      (room.password
        ? [
            keys?.password && copyField({ label: t("access.password"), text: keys.password, secret: hidesCode.get() }),
            button(t("access.password.remove"), () => setAccess({ password: "" })),
          ]
        : passwordField()),
  );
});
