import { changed } from "../changes.js";
import { h, redraw } from "../dom.js";
import { connection, isTelevision } from "../socket.js";
import { joinRoom, RESUME_AFTER, savedRole, state } from "../state.js";
import { errorText, t } from "../text.js";
import { button } from "../ui/controls.js";
import { nameField } from "../ui/name.js";
import { homeLink } from "../ui/pages.js";

/**
 * What a room's address shows to someone who has no seat in it. Nobody is seated
 * without a click, unless this browser already had the seat or is a big screen.
 *
 * @param {string} code
 * @param {string} role the one that the link is for
 * @returns {Part}
 */
export function invitationScreen(code, role) {
  const el = h("section", { class: "card notice" });
  /** @type {wire.Error | undefined} */
  let refusal = state.lost?.code === code ? state.lost.error : undefined;
  let resuming =
    !refusal &&
    !state.room &&
    (isTelevision || savedRole(code) === role || (role === "player" && Boolean(savedRole(code))));
  let askAt = 0;
  const password = h("input", { type: "password", autocomplete: "off", "data-key": "password" });
  password.addEventListener("keydown", (event) => event.key === "Enter" && join(role));
  let needsPassword = false;

  /** @param {string} role */
  async function join(role) {
    try {
      await joinRoom(code, role, password.value);
    } catch (error) {
      refusal = /** @type {wire.Error} */ (error);
      needsPassword ||= refusal.code === "wrong_password";
      // A seat that was being resumed is asked for again when the connection or the service returns.
      resuming &&= refusal.code === "offline" || refusal.code in RESUME_AFTER;
      askAt = performance.now() + (RESUME_AFTER[refusal.code] ?? 0);
      changed();
      if (needsPassword) setTimeout(() => password.focus());
      if (isTelevision && refusal.code === "locked") setTimeout(join, 3000, role);
    }
  }

  const rejoin = () => join(savedRole(code) ?? role);
  const actions = (/** @type {(HTMLElement | false)[]} */ ...buttons) => h("div", { class: "actions" }, buttons);

  function build() {
    if (resuming) return [h("h1", {}, t("invitation.resuming"))];
    if (refusal?.code === "no_such_room") {
      return [h("h1", {}, t("invitation.gone")), h("p", {}, errorText(refusal)), actions(homeLink())];
    }
    if (refusal?.code === "replaced") {
      const playHere = button(t("invitation.playHere"), rejoin, { kind: "primary" });
      return [h("h1", {}, t("invitation.replaced")), h("p", {}, errorText(refusal)), actions(homeLink(), playHere)];
    }
    if (refusal?.code === "removed") return [h("h1", {}, errorText(refusal)), actions(homeLink())];
    const watching = role === "spectator";
    const problem = refusal?.code === "not_allowed" && !watching ? t("invitation.solo") : refusal && errorText(refusal);
    return [
      h("h1", {}, t(watching ? "invitation.toWatch" : "invitation.title")),
      h("p", { class: "room-code" }, code.toUpperCase()),
      nameField(),
      needsPassword && h("label", { class: "field" }, h("span", {}, t("access.password")), password),
      h("p", { class: "problem", role: "alert" }, problem),
      actions(
        button(t("invitation.watch"), () => join("spectator"), { icon: "eye", kind: watching ? "primary" : "" }),
        !watching && button(t("invitation.join"), () => join("player"), { kind: "primary", icon: "flag" }),
      ),
    ];
  }

  return {
    el,
    update: () => redraw(el, [resuming, refusal], build),
    tick() {
      if (!resuming || performance.now() < askAt || connection.state !== "online") return;
      askAt = Infinity;
      rejoin();
    },
  };
}
