import { MAX_PASSWORD_LENGTH } from "../../constants.js";
import { each, h, part } from "../../draw/dom.js";
import { signal, watch } from "../../draw/signal.js";
import { hidesCode } from "../../identity.js";
import { ask } from "../../socket.js";
import { may } from "../../state.js";
import { isolated, textOf } from "../../text.js";
import { button, choice, fieldWithButton, named, toggle } from "../../ui/controls.js";
import { isSendable } from "../../ui/length.js";
import { copyField } from "../../ui/share.js";
import { homeOf } from "../room/group-parts.js";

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

/** @typedef {"link" | "password" | "admit" | "locked"} Door */

/** A program can set several at once, and the strictest is then shown. @param {wire.Room} room @returns {Door} */
const doorOf = ({ locked, admit, password }) => (locked ? "locked" : admit ? "admit" : password ? "password" : "link");

/** Who can join the room, as one choice. @type {Part<{ room: wire.Room, keys?: wire.Keys }>} */
const doorChoice = part((props) => {
  /** Whether a password has been chosen, and is yet to be typed. */
  const typing = signal(false);
  const open = { locked: false, admit: false };
  /** Only its owner can take a room's password away. */
  const mayDropPassword = () => props().room.password && props().room.host === props().room.owner;

  /** @param {Door} door */
  function choose(door) {
    typing.set(door === "password" && !props().room.password);
    if (typing.get()) return undefined;
    if (door === "locked") return setAccess({ locked: true });
    const password = door !== "password" && mayDropPassword() ? "" : undefined;
    return setAccess({ ...open, admit: door === "admit", password });
  }

  watch(
    () => props().room.password,
    () => typing.set(false),
  );
  return () => {
    const { room, keys } = props();
    const doors = named(t, "door", ["link", "password", "admit", "locked"]).slice(
      room.password && !mayDropPassword() ? 1 : 0,
    );
    const door = typing.get() ? "password" : doorOf(room);
    return h(
      "div",
      { class: "fields door" },
      choice(t("access.title"), doors, door, choose),
      typing.get() &&
        fieldWithButton({
          label: t("access.password"),
          attributes: { required: true, autocapitalize: "none", dir: "auto" },
          action: t("access.password.set"),
          submit: (input) => isSendable(input, MAX_PASSWORD_LENGTH) && setAccess({ ...open, password: input.value }),
        }),
      door === "password" &&
        keys?.password &&
        copyField({ label: t("access.password"), text: keys.password, secret: hidesCode.get() }),
    );
  };
});

/** Who can find and enter the room, and what they may do there. Only its host sees this. @param {wire.Room} room @param {wire.Keys} [keys] */
export const accessFields = (room, keys) => [
  !homeOf(room) && doorChoice({ room, keys }),
  !room.classroom &&
    !homeOf(room) &&
    (room.host === room.owner || room.listed) &&
    toggle(t("access.listed"), room.listed, (listed) => setAccess({ listed })),
  toggle(t("access.chat"), !room.chatOff, (on) => setAccess({ chatOff: !on })),
  !room.listed && toggle(t("access.filter"), Boolean(room.filter), (filter) => setAccess({ filter })),
  (room.phase === "lobby" || room.phase === "ended") &&
    !homeOf(room) && [
      toggle(t("access.classroom"), Boolean(room.classroom), (classroom) => setAccess({ classroom })),
      h("p", { class: "aside" }, t("access.classroom.why")),
    ],
];
