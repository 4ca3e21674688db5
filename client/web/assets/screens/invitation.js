import { changed } from "../changes.js";
import { h, redraw } from "../dom.js";
import { connection } from "../socket.js";
import { joinRoom, savedRole, state } from "../state.js";
import { errorText, t } from "../text.js";
import { button } from "../ui/controls.js";
import { nameField } from "../ui/name.js";
import { homeLink } from "../ui/pages.js";

/**
 * What a room's address shows to someone who has no seat in it. Nobody is seated
 * without a click, unless this browser already had the seat.
 *
 * @param {string} code
 * @returns {Part}
 */
export function invitationScreen(code) {
  const el = h("section", { class: "card notice" });
  /** @type {wire.Error | undefined} */
  let refusal = state.lost?.code === code ? state.lost.error : undefined;
  let resuming = !refusal && !state.room && Boolean(savedRole(code));
  let asked = false;

  /** @param {string} role */
  async function join(role) {
    try {
      await joinRoom(code, role);
    } catch (error) {
      refusal = /** @type {wire.Error} */ (error);
      // A seat that was being resumed is asked for again when the connection returns.
      resuming &&= refusal.code === "offline";
      asked = false;
      changed();
    }
  }

  const rejoin = () => join(savedRole(code) ?? "");
  const actions = (/** @type {HTMLElement[]} */ ...buttons) => h("div", { class: "actions" }, buttons);

  function build() {
    if (resuming) return [h("h1", {}, t("invitation.resuming"))];
    if (refusal?.code === "no_such_room") {
      return [h("h1", {}, t("invitation.gone")), h("p", {}, errorText(refusal)), actions(homeLink())];
    }
    if (refusal?.code === "replaced") {
      const playHere = button(t("invitation.playHere"), rejoin, { kind: "primary" });
      return [h("h1", {}, t("invitation.replaced")), h("p", {}, errorText(refusal)), actions(homeLink(), playHere)];
    }
    const problem = refusal?.code === "not_allowed" ? t("invitation.solo") : refusal && errorText(refusal);
    return [
      h("h1", {}, t("invitation.title")),
      h("p", { class: "room-code" }, code.toUpperCase()),
      nameField(),
      h("p", { class: "problem", role: "alert" }, problem),
      actions(
        button(t("invitation.watch"), () => join("spectator"), { icon: "eye" }),
        button(t("invitation.join"), () => join("player"), { kind: "primary", icon: "flag" }),
      ),
    ];
  }

  return {
    el,
    update() {
      if (resuming && !asked && connection.state === "online") {
        asked = true;
        rejoin();
      }
      redraw(el, [resuming, refusal], build);
    },
  };
}
